package dev.coedpilot.engine.relevance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.model.Prompt;
import dev.coedpilot.engine.testing.Fixture;
import dev.coedpilot.engine.testing.FlatMeter;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import java.util.List;
import org.junit.jupiter.api.Test;

class PriorsTest {
    private final Fixture fixture = Fixture.of("""
            == A.java
            -oldName();
            +newName();
            == B.java
            -int size;
            +long size;
            == C.java
            -log(x);
            +trace(x);
            """).describedAs("tidy up");

    private final Change place = Change.of("D.java", Text.of("a.oldName();"), new LineRange(0, 1), List.of());

    @Test
    void prefersTheEditThatSharesNamesWithThePlace() {
        Prompt prompt = new Priors(fixture.moment(), new FlatMeter(1)).forPlace(place);

        assertThat(prompt.priors()).extracting(Change::path).containsExactly("A.java");
        assertThat(prompt.description()).isEqualTo("tidy up");
    }

    @Test
    void fillsUpWithTheLatestAndPutsTheOldestFirst() {
        assertThat(new Priors(fixture.moment(), new FlatMeter(2))
                        .forPlace(place)
                        .priors())
                .extracting(Change::path)
                .containsExactly("A.java", "C.java");
    }
}
