package dev.coedpilot.engine.locate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.model.LineModel;
import dev.coedpilot.engine.model.LineOdds;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.model.Prompt;
import dev.coedpilot.engine.model.Window;
import dev.coedpilot.engine.shortlist.CandidateWindow;
import dev.coedpilot.engine.shortlist.Shortlist;
import dev.coedpilot.engine.testing.Fixture;
import dev.coedpilot.engine.testing.FlatMeter;
import dev.coedpilot.engine.testing.Stages;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
    void mergesNeighboursThatAreAtLeastHalfAsLikelyAndProposesTheirPeakAlone() {
        assertThat(locate(Fixture.of("== A\n r10\n r50\n r90\n r60\n x\n x\n r40\n"), whole(7)))
                .extracting(Place::range)
                .containsExactly(new LineRange(1, 4), new LineRange(6, 7), new LineRange(2, 3));
    }

    @Test
    void alsoProposesTheLukewarmNeighboursAndTheWholeStatement() {
        assertThat(locate(Fixture.of("== A\n x(\n   r90,\n   r30,\n   y)\n z\n"), whole(5)))
                .extracting(Place::range)
                .containsExactly(new LineRange(1, 2), new LineRange(1, 3), new LineRange(0, 4));
    }

    @Test
    void anInsertionFollowsItsLineAndSilencesItsNeighbours() {
        check(" x\n i40\n i80\n>\n i30\n x\n");
    }

    @Test
    void aLineCanBeReplacedAndAlsoBeFollowedByAnInsertion() {
        assertThat(locate(Fixture.of("== A\n r50 i40\n x\n"), whole(2)))
                .extracting(Place::kind)
                .containsExactlyInAnyOrder(Place.Kind.REPLACE, Place.Kind.INSERT);
    }

    @Test
    void leavesAloneWhatTheUserHasJustWritten() {
        check(" x\n!r90\n+r95 i04\n+r95\n x\n");
    }

    @Test
    void proposesNothingThatWasDismissed() {
        PredictionInput input =
                Fixture.of("== A\n r90\n x\n i90\n x\n x\n r80\n").input();
        List<Place> dismissed = List.of(new Place("A", new LineRange(0, 1)), new Place("A", LineRange.gapBefore(4)));

        assertThat(locate(locator(6), input.without(dismissed), whole(6)))
                .containsExactly(new Place("A", new LineRange(5, 6)));
    }

    @Test
    void theEmptyLineAboveTheFileMeansAnInsertionAtTheTop() {
        LineModel model = (prompt, window) -> List.of(new LineOdds(0.1, 0.6, 0.3), new LineOdds(1, 0, 0));

        assertThat(locate(locator(6, model), Fixture.of("== A\n x\n").input(), whole(1)))
                .containsExactly(new Place("A", LineRange.gapBefore(0)));
    }

    @Test
    void aMarginCanExtendAPlaceButNotStartOne() {
        Fixture fixture = Fixture.of("== A\n x\n r99\n x\n x\n!r80\n!r70\n x\n x\n");
        CandidateWindow window = new CandidateWindow("A", new LineRange(1, 7), new LineRange(3, 5), Optional.empty());

        assertThat(locate(fixture, List.of(window)))
                .containsExactly(fixture.place(), new Place("A", new LineRange(4, 5)));
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "109, 1", "110, 2", "1000, 5"})
    void readsAsManyWindowsAsTheBudgetAllows(int budget, int windows) {
        PredictionInput input =
                Fixture.of("== B\n-a\n+b\n== A\n" + Fixture.filler(30)).input();
        List<CandidateWindow> candidates = IntStream.rangeClosed(1, 5)
                .mapToObj(number -> window(5 * number, input.edits().get(0)))
                .toList();

        locator(6).plan(input, candidates, budget).label(Cancellation.NEVER);

        assertThat(prompts).hasSize(windows);
    }

    @Test
    void windowsShareAtMostTwoPromptsAndEachSeesItsOwnCause() {
        PredictionInput input = Fixture.of("== B\n-a\n+b\n== C\n-c\n+d\n== D\n-e\n+f\n== A\n" + Fixture.filler(30))
                .input();
        List<Edit> edits = input.edits();

        locator(1)
                .plan(
                        input,
                        List.of(
                                window(1, edits.get(2)),
                                window(6, edits.get(0)),
                                window(11, edits.get(1)),
                                window(16, edits.get(2))),
                        1000)
                .label(Cancellation.NEVER);

        assertThat(prompts).extracting(prompt -> prompt.priors().get(0).path()).containsExactly("B", "B", "D");
    }

    @Test
    void stopsBetweenWindowsOnceCancelled() {
        PredictionInput input =
                Fixture.of("== B\n-a\n+b\n== A\n" + Fixture.filler(30)).input();
        List<CandidateWindow> candidates =
                List.of(window(1, input.edits().get(0)), window(9, input.edits().get(0)));

        assertThatThrownBy(() -> locator(6).plan(input, candidates, 1000).label(() -> !prompts.isEmpty()))
                .isInstanceOf(CancellationException.class);
        assertThat(prompts).hasSize(1);
    }

    private void check(String lines) {
        Fixture fixture = Fixture.of("== A\n" + lines);
        assertThat(locate(fixture, whole(fixture.input().snapshot().text("A").size())))
                .containsExactlyInAnyOrderElementsOf(fixture.expected().keySet());
    }

    private List<Place> locate(Fixture fixture, List<CandidateWindow> candidates) {
        return locate(locator(6), fixture.input(), candidates);
    }

    private static List<Place> locate(LineLocator locator, PredictionInput input, List<CandidateWindow> candidates) {
        return Proposals.of(
                input,
                Stages.of(input).rewrites(),
                List.of(),
                new Shortlist(Map.of(), candidates),
                locator.plan(input, candidates, 1000).label(Cancellation.NEVER));
    }

    private static List<CandidateWindow> whole(int lines) {
        return List.of(new CandidateWindow("A", new LineRange(0, lines), new LineRange(0, lines), Optional.empty()));
    }

    private static CandidateWindow window(int start, Edit cause) {
        LineRange lines = new LineRange(start, start + 5);
        return new CandidateWindow("A", lines, lines, Optional.of(cause));
    }

    private LineLocator locator(int maxPriors) {
        LineModel model = (prompt, window) -> {
            prompts.add(prompt);
            return window.lines().stream()
                    .map(line -> new LineOdds(0, odds("i", line), odds("r", line)))
                    .toList();
        };
        return locator(maxPriors, model);
    }

    private static LineLocator locator(int maxPriors, LineModel model) {
        return new LineLocator(
                new Models(new FlatMeter(maxPriors), model, null, null, null), (input, place) -> input.edits());
    }

    private static double odds(String label, Window.Line line) {
        Matcher percent = Pattern.compile(label + "(\\d\\d)").matcher(line.text());
        return percent.find() ? Integer.parseInt(percent.group(1)) / 100.0 : 0;
    }
}
