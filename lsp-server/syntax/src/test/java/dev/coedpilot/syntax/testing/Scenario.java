package dev.coedpilot.syntax.testing;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.fix.FilePatch;
import dev.coedpilot.engine.symbols.Findings;
import dev.coedpilot.engine.symbols.Finished;
import dev.coedpilot.engine.symbols.KnownInput;
import dev.coedpilot.engine.symbols.KnownLane;
import dev.coedpilot.engine.symbols.KnownPlace;
import dev.coedpilot.engine.symbols.diff.Notes;
import dev.coedpilot.engine.symbols.rules.CompilerError;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.syntax.Languages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A committed {@link Fixture}, the user's edits to it, and checks of what the known lane makes of those. */
public final class Scenario {
    private final Map<String, String> before;
    private final Map<String, String> now;
    private final Map<String, String> values = new HashMap<>();
    private final List<CompilerError> errors = new ArrayList<>();
    private final Map<String, String> readOnly = new HashMap<>();
    private String description = "";

    private Scenario(String project) {
        before = Fixture.files(project);
        now = new TreeMap<>(before);
    }

    public static Scenario of(String project) {
        return new Scenario(project);
    }

    /** Replaces a text that the file has exactly once. */
    public Scenario edit(String path, String old, String text) {
        assertThat(now.get(path)).as(path).containsOnlyOnce(old);
        now.put(path, now.get(path).replace(old, text));
        return this;
    }

    /** Adds or overwrites the files of a fixture. */
    public Scenario write(String files) {
        now.putAll(Fixture.files(files));
        return this;
    }

    public Scenario move(String path, String newPath) {
        now.put(newPath, requireNonNull(now.remove(path)));
        return this;
    }

    public Scenario delete(String path) {
        requireNonNull(now.remove(path));
        return this;
    }

    public Scenario readOnly(String path) {
        before.remove(path);
        readOnly.put(path, now.remove(path));
        return this;
    }

    public Scenario value(String name, String code) {
        values.put(name, code);
        return this;
    }

    /** @param line from 1 */
    public Scenario error(String path, int line, String message) {
        errors.add(new CompilerError(path, line - 1, message));
        return this;
    }

    public Scenario described(String text) {
        description = text;
        return this;
    }

    private KnownInput input() {
        return new KnownInput(
                Fixture.snapshot(before),
                Fixture.snapshot(now),
                () -> Fixture.snapshot(readOnly),
                description,
                values,
                errors);
    }

    public Findings find() {
        return faultless(new KnownLane(Languages.sources()).find(input(), Cancellation.NEVER));
    }

    private Finished finish() {
        Finished finished = new KnownLane(Languages.sources()).finish(input(), Cancellation.NEVER);
        faultless(finished.found());
        faultless(finished.left());
        return finished;
    }

    /** The lane survives a language's exception, but no test should. */
    private static Findings faultless(Findings findings) {
        assertThat(findings.notes()).noneMatch(note -> note.contains(Notes.FAULT));
        return findings;
    }

    public void findsNothing() {
        assertThat(find().places()).map(Scenario::label).isEmpty();
    }

    /** The places without a safe text are exactly these, each as {@code path:line}. */
    public Scenario leavesUnresolved(String... places) {
        assertThat(find().places())
                .filteredOn(place -> place.fix().isEmpty())
                .map(Scenario::label)
                .containsExactlyInAnyOrder(places);
        return this;
    }

    /**
     * Finishing changes exactly these lines, and leaves no text to write.
     *
     * @param patch for each changed file, in the order of their paths, its header and then its old and new lines, marked
     *     with {@code -} and {@code +} and without their indentation
     */
    public Finished writes(String patch) {
        Finished finished = finish();
        StringBuilder written = new StringBuilder();
        for (FilePatch file : finished.changes().files()) {
            written.append("--- ").append(file.path()).append('\n');
            for (Replacement replacement : file.withImports()) {
                file.base()
                        .lines(replacement.range())
                        .forEach(line ->
                                written.append(("- " + line.strip()).strip()).append('\n'));
                replacement
                        .lines()
                        .forEach(line ->
                                written.append(("+ " + line.strip()).strip()).append('\n'));
            }
        }
        assertThat(written.toString()).isEqualTo(patch);
        assertThat(finished.left().fix().files()).isEmpty();
        return finished;
    }

    /** Finishing gives the files of a fixture these texts, changes no others, and leaves no place at all. */
    public void finishesAs(String files) {
        Finished finished = finish();
        Map<String, String> actual = new TreeMap<>(now);
        finished.changes()
                .files()
                .forEach(file -> actual.put(file.path(), file.change().after().content()));
        Map<String, String> expected = new TreeMap<>(now);
        finished.newPaths().forEach((path, newPath) -> {
            actual.put(newPath, actual.remove(path));
            expected.remove(path);
        });
        expected.putAll(Fixture.files(files));
        assertThat(actual).containsOnlyKeys(expected.keySet());
        expected.forEach((path, text) -> assertThat(actual.get(path)).as(path).isEqualTo(text));
        assertThat(finished.left().places()).map(Scenario::label).isEmpty();
    }

    private static String label(KnownPlace place) {
        return place.place().path() + ":" + (place.place().range().start() + 1);
    }
}
