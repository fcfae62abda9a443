package dev.coedpilot.engine.predict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coedpilot.engine.follow.FollowInput;
import dev.coedpilot.engine.follow.FollowUp;
import dev.coedpilot.engine.follow.FollowUps;
import dev.coedpilot.engine.follow.Follower;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.history.Namesakes;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.history.Settled;
import dev.coedpilot.engine.index.NameIndex;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.testing.Fixture;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.FileLine;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.workspace.Scope;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** How the followers' places join the ranker's. */
class FollowersTest {
    private final PredictionInput input = Fixture.of(
                    "== a.py\n-send(1)\n+send(1, True)\n== b.py\n" + " send(2)\n".repeat(8))
            .input();
    private final FollowInput shared = new FollowInput(input, new NameIndex()::find, Cancellation.NEVER);

    private static Place lines(int start, int end) {
        return new Place("b.py", new LineRange(start, end));
    }

    /** One follow-up on each of the first lines. */
    private List<String> merged(List<Location> ranked, Settled settled, double... chances) {
        Follower follower = unused -> IntStream.range(0, chances.length)
                .mapToObj(line -> new FollowUp(
                        lines(line, line + 1),
                        "kind",
                        chances[line],
                        "rule",
                        input.edits().get(0),
                        List.of()))
                .toList();
        return Followers.merged(ranked, FollowUps.of(List.of(follower), shared, Scope.PROJECT), settled, 0.7).stream()
                .map(each -> each.place().range().start() + " " + each.reason() + " " + each.confidence()
                        + (each.flagged() ? "!" : ""))
                .toList();
    }

    private static Location ranked(Place place, double confidence) {
        return new Location(place, confidence, confidence >= 0.7, "ranker", Optional.empty());
    }

    @Test
    void theSurerOfTwoStaysAndOnTheSameLinesTheRuleGivesTheReason() {
        List<Location> ranked = List.of(ranked(lines(0, 1), 0.9), ranked(lines(1, 3), 0.8), ranked(lines(3, 5), 0.4));

        assertThat(merged(ranked, Settled.NOTHING, 0.6, 0.6, 0.6, 0.75))
                .containsExactly("0 rule 0.9!", "1 ranker 0.8!", "3 rule 0.75!");
    }

    @Test
    void aNamesakeOfAChangedDeclarationIsNotFollowed() {
        Settled settled =
                new Settled(List.of(), List.of(new Namesakes("send", Set.of(new FileLine("b.py", 0)), false)));

        assertThat(merged(List.of(), settled, 0.9, 0.8)).containsExactly("1 rule 0.8!");
    }

    @Test
    void aFollowerThatMayNotFlagStaysUnderAnyLikelyPlace() {
        Follower sure = unused -> List.of(
                new FollowUp(lines(0, 1), "kind", 0.99, "rule", input.edits().get(0), List.of()));

        assertThat(Followers.discounted(sure).find(shared))
                .singleElement()
                .satisfies(each -> assertThat(each.chance()).isBetween(0.03, 0.1));
    }

    @Test
    void aFileWithHundredsOfRewrittenLinesIsNotFollowedAndHidesNoOther() {
        String bulk = "-old\n".repeat(300) + "+new\n".repeat(300);
        PredictionInput mixed =
                Fixture.of("== a.py\n-one\n+two\n== data.txt\n" + bulk).input();

        assertThat(new FollowInput(mixed, new NameIndex()::find, Cancellation.NEVER).edits())
                .map(Edit::path)
                .containsExactly("a.py");
    }

    @Test
    void onlyAFewUnlikelyPlacesOfOneCauseAreListed() {
        assertThat(merged(List.of(), Settled.NOTHING, 0.1, 0.2, 0.3, 0.4, 0.6, 0.6, 0.6, 0.6))
                .hasSize(7)
                .doesNotContain("0 rule 0.1");
    }

    @Test
    void aFollowersFaultCostsOnlyItsOwnGuessesButACancellationGoesThrough() {
        assertThat(Followers.failingAlone(unused -> {
                            throw new IllegalStateException();
                        })
                        .find(shared))
                .isEmpty();
        assertThatThrownBy(() -> Followers.failingAlone(unused -> {
                            throw new CancellationException();
                        })
                        .find(shared))
                .isInstanceOf(CancellationException.class);
    }
}
