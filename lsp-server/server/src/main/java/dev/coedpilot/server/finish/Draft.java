package dev.coedpilot.server.finish;

import dev.coedpilot.engine.fix.ChangeSet;
import dev.coedpilot.engine.fix.FilePatch;
import dev.coedpilot.engine.symbols.KnownPlace;
import dev.coedpilot.engine.symbols.rules.CompilerError;
import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.FileLine;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import dev.coedpilot.server.patch.Plan;
import dev.coedpilot.server.patch.PlannedFix;
import dev.coedpilot.server.report.ListedPlace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The project in memory, with the fixes that the user has accepted so far. */
final class Draft {
    private final Snapshot original;
    private final List<PlannedFix> accepted = new ArrayList<>();
    private final Map<String, String> newPaths = new HashMap<>();
    private Snapshot texts;

    /** From the original to those, as far as guesses have asked. */
    private final Map<String, Diff> diffs = new HashMap<>();

    /** Accepted, but not in the texts yet, so that the places of one look stay good for many answers. */
    private ChangeSet.Builder pending = new ChangeSet.Builder();

    private boolean hasPending;
    private Set<Passed> passed = new HashSet<>();
    private List<CompilerError> errors;

    /** A known place that the user has left as it is. */
    private record Passed(FileLine start, String changeKey, boolean hasFix) {
        static Passed of(KnownPlace known) {
            return new Passed(
                    new FileLine(known.place().path(), known.place().range().start()),
                    known.changeKey(),
                    known.fix().isPresent());
        }
    }

    Draft(Snapshot original, List<CompilerError> errors) {
        this.original = original;
        this.errors = errors;
        texts = original;
    }

    Snapshot texts() {
        return texts;
    }

    /** Those on lines that no fix has changed. */
    List<CompilerError> errors() {
        return errors;
    }

    boolean hasPending() {
        return hasPending;
    }

    boolean accepts(ChangeSet fix) {
        return pending.accepts(fix);
    }

    /** @param fix for {@link #texts} */
    void accept(PlannedFix fix) {
        if (pending.add(fix.changes())) {
            hasPending = true;
            accepted.add(fix);
        }
    }

    /** It is renamed only on disk, so places keep their paths. */
    void rename(String path, String newPath) {
        newPaths.put(path, newPath);
    }

    void pass(KnownPlace known) {
        passed.add(Passed.of(known));
    }

    boolean isPassed(KnownPlace known) {
        return passed.contains(Passed.of(known));
    }

    /** Writes the pending fixes into the texts, which outdates the places found so far. */
    void settle() {
        Map<String, Text> next = new LinkedHashMap<>(texts.files());
        Map<String, List<Replacement>> made = new HashMap<>();
        for (FilePatch patch : pending.build().files()) {
            next.put(patch.path(), patch.change().after());
            made.put(patch.path(), patch.withImports());
        }
        texts = new Snapshot(next);
        diffs.clear();
        passed = passed.stream()
                .map(each -> new Passed(shifted(each.start(), made), each.changeKey(), each.hasFix()))
                .collect(Collectors.toCollection(HashSet::new));
        errors = errors.stream()
                .filter(error -> made.getOrDefault(error.path(), List.of()).stream()
                        .noneMatch(each -> each.range().contains(error.line())))
                .map(error -> new CompilerError(
                        error.path(),
                        shifted(new FileLine(error.path(), error.line()), made).line(),
                        error.message()))
                .toList();
        pending = new ChangeSet.Builder();
        hasPending = false;
    }

    private static FileLine shifted(FileLine line, Map<String, List<Replacement>> made) {
        return line.movedBy(made.getOrDefault(line.path(), List.of()).stream()
                .filter(each -> each.range().end() <= line.line())
                .mapToInt(each -> each.lines().size() - each.range().size())
                .sum());
    }

    /** A guess for the present texts; empty if its lines have changed. */
    Optional<ListedPlace> moved(ListedPlace guess) {
        ListedPlace.Fix best = guess.fixes().get(0);
        FilePatch patch = best.changes().files().get(0);
        Text now = texts.text(patch.path());
        return patch.movedTo(now, diffs.computeIfAbsent(patch.path(), unused -> Diff.between(patch.base(), now)))
                .map(moved -> new ListedPlace(
                        new Place(moved.path(), moved.replacements().get(0).range()),
                        guess.confidence(),
                        guess.flagged(),
                        guess.reason(),
                        guess.isKnown(),
                        guess.changeId(),
                        List.of(new ListedPlace.Fix(new ChangeSet(List.of(moved)), best.confidence(), best.isSure()))));
    }

    Plan plan(Planner planner) {
        settle();
        ChangeSet whole = new ChangeSet(original.files().entrySet().stream()
                .filter(file -> !file.getValue().equals(texts.text(file.getKey())))
                .flatMap(file ->
                        ChangeSet.between(file.getKey(), file.getValue(), texts.text(file.getKey())).files().stream())
                .toList());
        return new Plan(PlannedFix.split(whole, accepted), planner.freePaths(newPaths));
    }
}
