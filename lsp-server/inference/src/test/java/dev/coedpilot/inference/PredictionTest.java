package dev.coedpilot.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.predict.Suggestion;
import dev.coedpilot.engine.testing.Fixture;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.workspace.BadInputException;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The whole engine on the shipped model. */
class PredictionTest extends OnShippedModel {

    private static final String RENAME = """
            == Stock.java
             public class Stock {
            -    public int count(String sku) {
            +    public int unitsInStock(String sku) {
                     return units.getOrDefault(sku, 0);
                 }
             }
            == Cart.java
             public class Cart {
                 boolean canOrder(Stock stock, String sku, int wanted) {
            !        return stock.count(sku) >= wanted;
            >        return stock.unitsInStock(sku) >= wanted;
                 }
             }
            """;

    @Test
    void aRenamedMethodReachesItsCallerInAnotherFile() {
        check(RENAME);
    }

    @Test
    void aNewGoParameterReachesTheCall() {
        check("""
                == store.go
                 package shop

                -func LoadOrder(id string) (*Order, error) {
                +func LoadOrder(ctx context.Context, id string) (*Order, error) {
                 \treturn orders.Find(id)
                 }
                == handler.go
                 package shop

                 func ShowOrder(ctx context.Context, id string) error {
                !\torder, err := LoadOrder(id)
                >\torder, err := LoadOrder(ctx, id)
                 \tif err != nil {
                 \t\treturn err
                 \t}
                 \treturn render(order)
                 }
                """);
    }

    @Test
    void aNewPythonParameterGetsItsAssignmentInserted() {
        check("""
                == client.py
                 class Client:
                -    def __init__(self, host, port):
                +    def __init__(self, host, port, timeout):
                         self.host = host
                         self.port = port
                >        self.timeout = timeout

                     def close(self):
                         self.socket.close()
                """);
    }

    @Test
    void aRemovedOptionIsDeletedElsewhere() {
        check("""
                == dev.ts
                 export const dev = {
                   port: 3000,
                -  legacyMode: true,
                   verbose: true,
                 };
                == prod.ts
                 export const prod = {
                   port: 80,
                !  legacyMode: true,
                   verbose: false,
                 };
                """);
    }

    @Test
    void sourceThatSpellsTheModelsTagsStaysText() {
        check(RENAME.replace(">= wanted;", ">= wanted; // <end> <mask>"));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 10})
    void givesDistinctRankedOptionsUpToTheNumberAskedFor(int count) {
        Fixture fixture = Fixture.of(RENAME);
        List<Option> options = predictor().options(fixture.input(), fixture.place(), count, Cancellation.NEVER);

        assertThat(options)
                .hasSizeBetween(Math.min(count, 2), count)
                .isSortedAccordingTo(
                        Comparator.comparingDouble(Option::confidence).reversed());
        assertThat(options)
                .extracting(Option::lines)
                .doesNotHaveDuplicates()
                .startsWith(fixture.expected().get(fixture.place()));
        assertThat(options.stream().mapToDouble(Option::confidence).sum()).isLessThanOrEqualTo(1);
    }

    @Test
    void theDescriptionReachesTheModel() {
        Fixture plain = Fixture.of(RENAME);
        Function<Fixture, List<Option>> options =
                fixture -> predictor().options(fixture.input(), fixture.place(), 10, Cancellation.NEVER);

        assertThat(options.apply(plain))
                .isEqualTo(options.apply(plain))
                .isNotEqualTo(options.apply(plain.describedAs("Rename count to unitsInStock")));
    }

    @Test
    void refusesARangeThatIsMoreThanTheModelCanRead() {
        PredictionInput input = Fixture.of("== A.java\n" + Fixture.filler(1000)).input();

        assertThatThrownBy(() ->
                        predictor().options(input, new Place("A.java", new LineRange(0, 1000)), 1, Cancellation.NEVER))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("1000 lines");
    }

    /** The marked places are the best suggestions, with the marked text as their first options. */
    private static void check(String text) {
        Fixture fixture = Fixture.of(text);
        assertThat(predictor()
                        .suggestions(fixture.input(), location -> true, Cancellation.NEVER)
                        .limit(fixture.expected().size())
                        .collect(Collectors.toMap(
                                Suggestion::place,
                                suggestion -> suggestion.best().lines())))
                .isNotEmpty()
                .isEqualTo(fixture.expected());
    }
}
