package dev.coedpilot.server.session.guesses;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.history.EditorHistory;
import dev.coedpilot.engine.history.FileChange;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.predict.Suggestion;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.syntax.Sources;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each of the files {@code a} to {@code d} has a guess of 90% in its middle, with the file's name as its id. */
class FadingTest {
    private static final List<String> GUESSES = List.of("a", "b", "c", "d");
    private static final int MIDDLE = 30;
    private static final int LONG = 8;

    private final Map<String, Text> files = new HashMap<>();
    private final EditorHistory history = new EditorHistory(Sources.NONE);
    private final Fading fading = new Fading(Clock.fixed(Instant.EPOCH, ZoneOffset.UTC));
    private final Map<String, Location> shown = new TreeMap<>();
    private Instant time = Instant.EPOCH;
    private double confidence = 0.9;
    private String causeIn = "first";
    private String fix = "log.warning(x)";
    private int steps;

    @BeforeEach
    void flagAll() {
        Text code = new Text(IntStream.range(0, 2 * MIDDLE)
                .mapToObj(line -> line == MIDDLE ? "log.warn(x)" : "line" + line)
                .toList());
        Stream.concat(GUESSES.stream(), Stream.of("first", "second", "notes")).forEach(path -> files.put(path, code));
        type("first", MIDDLE, fix);
    }

    private void type(String path, int line, String text) {
        change(path, line, text);
        round();
    }

    private void change(String path, int line, String text) {
        Text before = files.get(path);
        files.put(path, before.replace(new LineRange(line, line + 1), List.of(text)));
        time = time.plusSeconds(1);
        history.typed(new FileChange(path, before, files.get(path)), time);
    }

    private void round() {
        PredictionInput input = history.input(new Snapshot(files), "");
        fading.follow(
                input.snapshot(),
                history.edits().stream().flatMap(List::stream).toList(),
                /* isTyped= */ true,
                Set.copyOf(flagged()));
        Optional<Edit> cause = input.edits().stream()
                .filter(edit -> edit.path().equals(causeIn))
                .findFirst();
        shown.clear();
        GUESSES.stream()
                .filter(id -> files.get(id).line(MIDDLE).equals("log.warn(x)"))
                .forEach(id -> {
                    Location location = new Location(
                            new Place(id, new LineRange(MIDDLE, MIDDLE + 1)), confidence, confidence >= 0.7, "", cause);
                    shown.put(
                            id,
                            location.flagged()
                                    ? fading.noted(
                                            id,
                                            new Suggestion(location, List.of(new Option(List.of(fix), 1))),
                                            input,
                                            0.7)
                                    : location);
                });
    }

    private void work(int count) {
        for (int end = steps + count; steps < end; steps++) {
            type("notes", 2 * steps, "note" + steps);
        }
    }

    private List<String> flagged() {
        return shown.keySet().stream().filter(id -> shown.get(id).flagged()).toList();
    }

    @Test
    void aFlagThatWasSeenWaitsAndThenSinksStepByStep() {
        fading.seen("a");
        List<Double> confidences = new ArrayList<>();

        for (int step = 0; step < 9; step++) {
            work(1);
            confidences.add(shown.get("a").confidence());
        }

        assertThat(confidences).containsExactly(0.9, 0.9, 0.72, 0.576, 0.4608, 0.3686, 0.2949, 0.2359, 0.2359);
        assertThat(flagged()).containsExactly("b", "c", "d");
    }

    @Test
    void neitherRoundsNorKeystrokesAreSteps() {
        fading.seen("a");

        IntStream.range(0, LONG).forEach(count -> round());
        IntStream.range(0, LONG).forEach(count -> type("notes", 0, "note" + count));

        assertThat(shown.get("a").confidence()).isEqualTo(0.9);
    }

    @Test
    void anEditBesideAFlagOrFurtherOnPassesItButOneFarAboveDoesNot() {
        type("a", MIDDLE - 3, "beside");
        type("b", 2 * MIDDLE - 1, "further");
        type("c", 0, "above");

        work(LONG);

        assertThat(flagged()).containsExactly("c", "d");
    }

    @Test
    void workThatWasBelowAFlagAllAlongDoesNotPassIt() {
        confidence = 0.1;
        round();
        type("a", 2 * MIDDLE - 5, "early");
        confidence = 0.9;
        round();
        type("a", 2 * MIDDLE - 1, "later");

        work(LONG);

        assertThat(flagged()).isEqualTo(GUESSES);
    }

    @Test
    void aChangeOfSeveralFilesAtOncePassesNothing() {
        change("a", MIDDLE - 3, "replaced");
        type("b", MIDDLE - 3, "replaced");

        work(LONG);

        assertThat(flagged()).isEqualTo(GUESSES);
    }

    @Test
    void theFlagsOfARuleThatIsFollowedInAnyOrderAndAnyWayStay() {
        for (String id : List.of("d", "b", "c")) {
            GUESSES.forEach(fading::seen);
            work(2);
            assertThat(shown.get("a").confidence()).isEqualTo(0.9);
            type(id, MIDDLE, "log.say" + id + "(x)");
        }
        work(LONG);

        assertThat(flagged()).containsExactly("a");
    }

    @Test
    void severalThatWerePassedOverOrDismissedTakeTheirRuleAlong() {
        fading.seen("a");
        fading.dismissed("b");
        work(LONG);
        assertThat(flagged()).contains("c", "d");

        fading.dismissed("c");
        round();
        assertThat(shown.get("d").confidence()).isEqualTo(0.72);
        work(1);

        assertThat(flagged()).isEmpty();
    }

    @Test
    void itDoesNotComeBackWhenTheRankerWavers() {
        fading.seen("a");
        work(3);
        confidence = 0.5;
        round();

        confidence = 0.99;
        round();

        assertThat(flagged()).doesNotContain("a");
        assertThat(shown.get("a").confidence()).isEqualTo(0.72);
    }

    @Test
    void anotherExampleBringsItBack() {
        fading.seen("a");
        work(LONG);

        type("second", MIDDLE, fix);

        assertThat(shown.get("a").confidence()).isEqualTo(0.9);
        assertThat(flagged()).isEqualTo(GUESSES);
    }

    @Test
    void anotherCauseBringsItBackOnlyWithAnotherText() {
        fading.seen("a");
        work(LONG);
        causeIn = "notes";
        round();
        assertThat(flagged()).doesNotContain("a");

        causeIn = "second";
        fix = "logger.warn(x)";
        type("second", 0, "logger = open()");

        assertThat(flagged()).contains("a");
    }
}
