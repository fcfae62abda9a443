package dev.coedpilot.engine.rank;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.coedpilot.engine.index.NameIndex;
import dev.coedpilot.engine.locate.Finding;
import dev.coedpilot.engine.shortlist.Lead;
import dev.coedpilot.engine.shortlist.Shortlist;
import dev.coedpilot.engine.testing.Fixture;
import dev.coedpilot.engine.text.Cancellation;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RankerTest {
    private static final String EDIT =
            "== src/Store.java\n // cacheLimit\n-Item item = fetch(key);\n+Item item = load(key);\n";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            !  Item item = fetch(key); | Same code as was changed at Store.java:2
            !return fetch(1);          | Mentions `fetch`, which the edit at Store.java:2 took out
            !drop(key);                | Mentions `key`, as does the code changed at Store.java:2
            !load(1);                  | Mentions `load`, which the edit at Store.java:2 brought in
            !cacheLimit++;             | Mentions `cacheLimit`, as does the code around the edit at Store.java:2
            !int ttl;                  | Mentions `ttl`, which the description names
            !unrelated();              | May follow from the edit at Store.java:2
            """)
    void namesWhatTiesAPlaceToAnEdit(String line, String reason) {
        assertThat(reasonIn(EDIT + "== B.java\n" + Fixture.filler(200) + line + "\n"))
                .isEqualTo(reason);
    }

    @Test
    void explainsAnInsertionByItsNeighboursAndOtherPlacesByNearness() {
        assertThat(reasonIn(EDIT + "== B.java\n fetch(2);\n>\n"))
                .isEqualTo("Next to `fetch`, which the edit at Store.java:2 took out");
        assertThat(reasonIn(EDIT + Fixture.filler(4) + "!unrelated();\n"))
                .isEqualTo("Close to the edit at Store.java:2");
    }

    @Test
    void putsTheSurestFirstAndFlagsFromTheThresholdOn() {
        Fixture fixture = Fixture.of(EDIT + "!x\n");

        assertThat(rank(fixture, 0.8999, 0.95, 0.9))
                .extracting(Location::confidence, Location::flagged)
                .containsExactly(tuple(0.95, true), tuple(0.9, true), tuple(0.8999, false));
    }

    @ParameterizedTest
    @CsvSource({"notes.md, guide.md", "vendor/lib/a.go, src/vendor/b.go", "web/dist/app.js, web/dist/other.js"})
    void anUnfamiliarFileIsFlaggedOnlyAfterAnEditToOneOfItsKind(String path, String ofItsKind) {
        String place = "== " + path + "\n!fetch\n";

        assertThat(rank(Fixture.of(EDIT + place), 1.0).get(0).flagged()).isFalse();
        assertThat(rank(Fixture.of("== " + ofItsKind + "\n-fetch\n+load\n" + place), 0.9)
                        .get(0)
                        .flagged())
                .isTrue();
    }

    private static String reasonIn(String text) {
        return rank(Fixture.of(text).describedAs("shorten the ttl"), 0.5).get(0).reason();
    }

    private static List<Location> rank(Fixture fixture, Double... probabilities) {
        NameIndex index = new NameIndex();
        index.update(fixture.moment().snapshot(), Cancellation.NEVER);
        List<Lead> leads = Shortlist.of(fixture.moment(), index, path -> true, 1, Cancellation.NEVER)
                .leads();
        return Ranker.rank(
                Stream.of(probabilities)
                        .map(probability -> new Finding(fixture.place(), probability, leads.get(0)))
                        .toList(),
                fixture.moment(),
                leads,
                0.9);
    }
}
