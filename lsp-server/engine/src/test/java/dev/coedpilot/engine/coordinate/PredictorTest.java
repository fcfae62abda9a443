package dev.coedpilot.engine.coordinate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.model.Answer;
import dev.coedpilot.engine.model.LineOdds;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.model.Prompt;
import dev.coedpilot.engine.model.Question;
import dev.coedpilot.engine.model.Window;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.testing.Fixture;
import dev.coedpilot.engine.testing.FlatMeter;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.workspace.BadInputException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The fake locator is sure of every line that says {@code fetch}, and the fake generator obeys the line's comment. */
class PredictorTest {
    private final List<String> asked = new ArrayList<>();
    private final Predictor predictor =
            new Predictor(new Models(new FlatMeter(6), PredictorTest::label, this::answer), Tuning.DEFAULT);

    private final Moment moment = Fixture.of("""
            == Store.java
            -fetch(key);
            +load(key);
            == Sure.java
             fetch(1);
            == TooLong.java
             fetch(2); // too long
            == Unsure.java
             fetch(3); // unsure
            """).moment();

    @Test
    void aPlaceWithoutAGoodFixIsNotFlaggedAndSpoilsNoOther() {
        assertThat(predictor.locations(moment, path -> true, Cancellation.NEVER))
                .extracting(location -> location.place().path())
                .containsExactly("Sure.java");
        assertThat(predictor.suggestions(moment, Location::flagged, Cancellation.NEVER))
                .extracting(each -> each.best().text())
                .containsExactly("load(1);\n");
    }

    @Test
    void writesOptionsOnlyWhenTheyAreReachedAndOnlyOnce() {
        for (int round = 0; round < 2; round++) {
            assertThat(predictor
                            .suggestions(moment, Location::flagged, Cancellation.NEVER)
                            .findFirst())
                    .isPresent();
        }

        assertThat(asked).doesNotHaveDuplicates().last().isEqualTo("Sure.java");
    }

    private static List<LineOdds> label(Prompt prompt, Window window) {
        double replace = window.path().equals("Sure.java") ? 0.99 : 0.95;
        return window.lines().stream()
                .map(line ->
                        line.text().contains("fetch") ? new LineOdds(1 - replace, 0, replace) : new LineOdds(1, 0, 0))
                .toList();
    }

    private List<Answer> answer(Question question, int count, Cancellation cancellation) {
        asked.add(question.place().path());
        String line = question.place().before().get(0);
        if (line.endsWith("too long")) {
            throw new BadInputException("too long");
        }
        return List.of(new Answer(List.of(line.replace("fetch", "load")), line.endsWith("unsure") ? 0.05 : 0.8));
    }
}
