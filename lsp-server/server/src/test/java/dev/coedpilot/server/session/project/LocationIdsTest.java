package dev.coedpilot.server.session.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class LocationIdsTest {
    private final LocationIds ids = new LocationIds();

    @Test
    void aPlaceKeepsItsIdWhenItMovesOrGrows() {
        String id = idOf("a\nb\nc", 1, 2);

        assertThat(List.of(idOf("a\nb\nc", 1, 2), idOf("new\na\nb\nc", 2, 3), idOf("new\na\nb\nc", 2, 4)))
                .containsOnly(id);
    }

    @Test
    void anIdIsNeverGivenToAnotherPlace() {
        String first = idOf("same\nx\nsame", 0, 1);
        String second = idOf("same\nx\nsame", 2, 3);

        assertThat(idOf("fixed\nx\nsame", 2, 3)).isEqualTo(second);
        assertThat(List.of(first, second, idOf("fixed\nx\nsame", 0, 1), idOf("fixed\nx\nsame", 2, 2)))
                .doesNotHaveDuplicates();
    }

    @Test
    void aDismissedPlaceIsFollowedUntilItsLinesChange() {
        ids.dismiss(idOf("a\nb\nc", 1, 2));
        ids.dismiss("unknown");
        Function<String, List<Place>> dismissedIn = text -> ids.dismissedIn(new Snapshot(Map.of("A", Text.of(text))));

        assertThat(dismissedIn.apply("new\na\nb\nc")).containsExactly(new Place("A", new LineRange(2, 3)));
        assertThat(dismissedIn.apply("new\na\nB\nc")).isEmpty();
        assertThat(dismissedIn.apply("new\na\nb\nc")).isEmpty();
    }

    private String idOf(String text, int start, int end) {
        return ids.idOf(new Place("A", new LineRange(start, end)), Text.of(text));
    }
}
