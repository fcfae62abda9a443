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
        Predictor predictor = notingItsReading();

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

        assertThat(eventsOf(notingItsReading(), input)).containsExactly("read", flag, "read", flag);
    }

    private Predictor notingItsReading() {
        Models real = models();
        LineModel noting = (prompt, window) -> {
            events.add("read");
            return real.lines().label(prompt, window);
        };
        return new Predictor(
                new Models(real.meter(), noting, real.edits(), real.scorer(), real.dependencies()), Tuning.DEFAULT);
    }

    private List<String> eventsOf(Predictor predictor, PredictionInput input) {
        events.clear();
        Consumer<Suggestion> note =
                flag -> events.add(flag.place().path() + flag.best().text());
        predictor.flags(input, early -> early.forEach(note), Cancellation.NEVER).forEach(note);
        return events;
    }
}
