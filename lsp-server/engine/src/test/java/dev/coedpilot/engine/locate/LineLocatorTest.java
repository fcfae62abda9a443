package dev.coedpilot.engine.locate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.model.LineModel;
import dev.coedpilot.engine.model.LineOdds;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.model.Prompt;
import dev.coedpilot.engine.model.Window;
import dev.coedpilot.engine.shortlist.Candidate;
import dev.coedpilot.engine.shortlist.Lead;
import dev.coedpilot.engine.testing.Fixture;
import dev.coedpilot.engine.testing.FlatMeter;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.LineRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The model here is a fake that reads its labels off the lines: {@code r90} is "replace" at 90%, {@code i90} "insert". */
class LineLocatorTest {
    private final List<Prompt> prompts = new ArrayList<>();

    @Test
    void mergesNeighboursThatAreAtLeastHalfAsLikely() {
        check(" r30\n!r50\n!r90\n!r60\n x\n x\n!r40\n");
    }

    @Test
    void anInsertionFollowsItsLineAndSilencesItsNeighbours() {
        check(" x\n i40\n i80\n>\n i30\n x\n");
    }

    @Test
    void aLineCanBeReplacedAndAlsoBeFollowedByAnInsertion() {
        assertThat(locate(Fixture.of("== A\n r50 i40\n x\n"), whole(2)))
                .extracting(finding -> finding.place().kind(), Finding::probability)
                .containsExactlyInAnyOrder(tuple(Place.Kind.REPLACE, 0.5), tuple(Place.Kind.INSERT, 0.4));
    }

    @Test
    void leavesAloneWhatTheUserHasJustWritten() {
        check(" x\n!r90\n+r95 i04\n+r95\n x\n");
    }

    @Test
    void theEmptyLineAboveTheFileMeansAnInsertionAtTheTop() {
        LineModel model = (prompt, window) -> List.of(new LineOdds(0.1, 0.6, 0.3), new LineOdds(1, 0, 0));

        assertThat(new LineLocator(new Models(new FlatMeter(6), model, null))
                        .locate(Fixture.of("== A\n x\n").moment(), whole(1), 1000, Cancellation.NEVER))
                .extracting(Finding::place)
                .containsExactly(new Place("A", LineRange.gapBefore(0)));
    }

    @Test
    void aMarginCanExtendAPlaceButNotStartOne() {
        Fixture fixture = Fixture.of("== A\n x\n r99\n x\n x\n!r80\n!r70\n x\n x\n");
        Candidate window =
                new Candidate("A", new LineRange(1, 7), new LineRange(3, 5), new Lead(Optional.empty(), List.of()));

        assertThat(locate(fixture, List.of(window))).extracting(Finding::place).containsExactly(fixture.place());
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "109, 1", "110, 2", "1000, 5"})
    void readsAsManyWindowsAsTheBudgetAllows(int budget, int windows) {
        Moment moment = Fixture.of("== B\n-a\n+b\n== A\n" + Fixture.filler(30)).moment();
        List<Candidate> candidates = IntStream.rangeClosed(1, 5)
                .mapToObj(number -> window(5 * number, moment.edits().get(0)))
                .toList();

        locator(6).locate(moment, candidates, budget, Cancellation.NEVER);

        assertThat(prompts).hasSize(windows);
    }

    @Test
    void windowsShareAtMostTwoPromptsAndEachSeesItsOwnCause() {
        Moment moment = Fixture.of("== B\n-a\n+b\n== C\n-c\n+d\n== D\n-e\n+f\n== A\n" + Fixture.filler(30))
                .moment();
        List<Edit> edits = moment.edits();

        locator(1)
                .locate(
                        moment,
                        List.of(
                                window(1, edits.get(2)),
                                window(6, edits.get(0)),
                                window(11, edits.get(1)),
                                window(16, edits.get(2))),
                        1000,
                        Cancellation.NEVER);

        assertThat(prompts).extracting(prompt -> prompt.priors().get(0).path()).containsExactly("B", "B", "D");
    }

    @Test
    void stopsBetweenWindowsOnceCancelled() {
        Moment moment = Fixture.of("== B\n-a\n+b\n== A\n" + Fixture.filler(30)).moment();
        List<Candidate> candidates = List.of(
                window(1, moment.edits().get(0)), window(9, moment.edits().get(0)));

        assertThatThrownBy(() -> locator(6).locate(moment, candidates, 1000, () -> !prompts.isEmpty()))
                .isInstanceOf(CancellationException.class);
        assertThat(prompts).hasSize(1);
    }

    private void check(String lines) {
        Fixture fixture = Fixture.of("== A\n" + lines);
        assertThat(locate(fixture, whole(fixture.moment().snapshot().text("A").size())))
                .extracting(Finding::place)
                .containsExactlyInAnyOrderElementsOf(fixture.expected().keySet());
    }

    private List<Finding> locate(Fixture fixture, List<Candidate> candidates) {
        return locator(6).locate(fixture.moment(), candidates, 1000, Cancellation.NEVER);
    }

    private static List<Candidate> whole(int lines) {
        return List.of(new Candidate(
                "A", new LineRange(0, lines), new LineRange(0, lines), new Lead(Optional.empty(), List.of())));
    }

    private static Candidate window(int start, Edit cause) {
        LineRange lines = new LineRange(start, start + 5);
        return new Candidate("A", lines, lines, new Lead(Optional.of(cause), List.of()));
    }

    private LineLocator locator(int maxPriors) {
        LineModel model = (prompt, window) -> {
            prompts.add(prompt);
            return window.lines().stream()
                    .map(line -> new LineOdds(0, odds("i", line), odds("r", line)))
                    .toList();
        };
        return new LineLocator(new Models(new FlatMeter(maxPriors), model, null));
    }

    private static double odds(String label, Window.Line line) {
        Matcher percent = Pattern.compile(label + "(\\d\\d)").matcher(line.text());
        return percent.find() ? Integer.parseInt(percent.group(1)) / 100.0 : 0;
    }
}
