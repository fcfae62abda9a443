package dev.coedpilot.inference;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.model.LineModel;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.predict.Predictor;
import dev.coedpilot.engine.predict.Suggestion;
import dev.coedpilot.engine.predict.Tuning;
import dev.coedpilot.engine.testing.Fixture;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.workspace.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** When the flags of patterns come, on the shipped model. */
class EarlyFlagsTest extends OnShippedModel {
    private final List<String> events = new ArrayList<>();

    @Test
    void aSurePatternIsFlaggedWithItsFixBeforeTheTransformerReadsAnythingAndIsThenConfirmed() {
        PredictionInput input = Fixture.of("""
                == catalog.py
                -def fetch_book(isbn):
                +def load_book(isbn):
                     return shelves.get(isbn)
                == reviews.py
                 def review(isbn, stars):
                     book = catalog.fetch_book(isbn)
                     book.ratings.append(stars)
                """).input();
        String flag = "reviews.py    book = catalog.load_book(isbn)\n";
        Predictor predictor = notingItsReading(Tuning.DEFAULT_THRESHOLD);

        assertThat(eventsOf(predictor, input)).startsWith(flag, "read").endsWith("read", flag);
        assertThat(eventsOf(predictor, input)).containsExactly(flag);
    }

    @Test
    void aLessSureOneIsFlaggedAfterOneWindow() {
        PredictionInput input = Fixture.of("""
                == orders.py
                 def fetch_orders(session):
                -    log.warn("no orders")
                +    log.warning("no orders")
                     return []
                == users.py
                 def fetch_users(session):
                     log.warn("no users")
                     return []
                """).input();
        String flag = "users.py    log.warning(\"no users\")\n";

        double unread = bestConfidence(Models.withoutTransformer(models().dependencies()), input);
        double read = bestConfidence(models(), input);
        assertThat(read).isGreaterThan(unread);

        assertThat(eventsOf(notingItsReading(unread + 0.001), input)).containsExactly("read", flag, "read", flag);
    }

    private static double bestConfidence(Models models, PredictionInput input) {
        return new Predictor(models, Tuning.DEFAULT)
                .predict(input, Scope.PROJECT, Cancellation.NEVER)
                .locations()
                .get(0)
                .confidence();
    }

    private Predictor notingItsReading(double threshold) {
        Models real = models();
        LineModel noting = (prompt, window) -> {
            events.add("read");
            return real.lines().label(prompt, window);
        };
        return new Predictor(
                new Models(real.meter(), noting, real.edits(), real.scorer(), real.dependencies()),
                new Tuning(threshold, Tuning.DEFAULT.budget()));
    }

    private List<String> eventsOf(Predictor predictor, PredictionInput input) {
        events.clear();
        Consumer<Suggestion> note =
                flag -> events.add(flag.place().path() + flag.best().text());
        predictor.flags(input, early -> early.forEach(note), Cancellation.NEVER).forEach(note);
        return events;
    }
}
