package dev.coedpilot.engine.relevance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.index.Embeddings;
import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.model.Prompt;
import dev.coedpilot.engine.testing.Fixture;
import dev.coedpilot.engine.testing.FlatMeter;
import dev.coedpilot.engine.testing.Stages;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** On the fitted network. */
class PromptBuilderTest {
    private final Fixture fixture = Fixture.of("""
            == shop/Cart.java
            -total = prices.sumWithTax(items);
            +total = prices.grossSum(items);
            == paint/Brush.java
            -int width;
            +long width;
            == log/Trace.java
            -print(message);
            +warn(message);
            == shop/Order.java
            !total = prices.sumWithTax(lines);
            """).describedAs("tidy up");

    private final Relevance relevance = new Relevance(Stages.NO_DEPENDENCIES, new Embeddings());

    @Test
    void leavesOutUnrelatedEditsEvenIfTheyAreTheLatest() {
        Prompt prompt =
                new PromptBuilder(fixture.input(), relevance, new FlatMeter(6)).forPlace(fixture.place(), List.of());

        assertThat(prompt.priors()).extracting(Change::path).containsExactly("shop/Cart.java");
        assertThat(prompt.description()).isEqualTo("tidy up");
    }

    @Test
    void keepsTheBestEditEvenIfNoneIsRelevant() {
        Fixture unrelated = Fixture.of("== a/b/A.java\n-one();\n+two();\n== c/d/B.py\n!print(colour)\n");

        assertThat(relevance.select(unrelated.input(), unrelated.place())).hasSize(1);
    }

    @Test
    void aPatternsExampleComesBeforeTheRelevantEditsAndPromptsPutTheOldestFirst() {
        List<Edit> example = List.of(fixture.input().edits().get(0));
        Function<Integer, List<Change>> priors =
                room -> new PromptBuilder(fixture.input(), relevance, new FlatMeter(room))
                        .forPlace(fixture.place(), example)
                        .priors();

        assertThat(priors.apply(1)).extracting(Change::path).containsExactly("log/Trace.java");
        assertThat(priors.apply(2)).extracting(Change::path).containsExactly("shop/Cart.java", "log/Trace.java");
    }
}
