package dev.coedpilot.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.coedpilot.engine.model.DependencyModel.Dependence;
import dev.coedpilot.engine.model.DependencyModel.Pair;
import dev.coedpilot.engine.testing.ShippedPack;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The shipped dependency model. */
class LocalDependencyModelTest {
    record Snippets(String declaration, String use, String otherUse) {}

    private static LocalDependencyModel model;

    @BeforeEach
    void load() {
        ShippedPack.toRun();
        if (model == null) {
            model = LocalDependencyModel.load();
        }
    }

    @AfterAll
    static void close() {
        if (model != null) {
            model.close();
        }
    }

    static Stream<Snippets> snippets() {
        return Stream.of(
                new Snippets(
                        "    public int unitsInStock(String sku) {\n        return units.get(sku);\n    }",
                        "        if (stock.unitsInStock(item) < wanted) {",
                        "        report.add(shelf.unitsInStock(code));"),
                new Snippets(
                        "    private final Duration retryDelay;",
                        "        sleeper.sleep(retryDelay);",
                        "        return retryDelay.toMillis();"),
                new Snippets(
                        "func parseInvoice(raw []byte) (*Invoice, error) {",
                        "\tbill, err := parseInvoice(body)",
                        "\treturn parseInvoice(cached)"),
                new Snippets(
                        "def shipping_cost(parcel, zone):\n    return parcel.weight * zone.rate",
                        "    total += shipping_cost(box, region)",
                        "    print(shipping_cost(letter, home))"),
                new Snippets(
                        "function formatPrice(cents) {\n  return (cents / 100).toFixed(2);\n}",
                        "  label.textContent = formatPrice(total);",
                        "  rows.push(formatPrice(item.cost));"),
                new Snippets(
                        "export interface SeatMap {\n  rows: number;\n}",
                        "function draw(plan: SeatMap): void {",
                        "  const cached = new Map<string, SeatMap>();"));
    }

    @ParameterizedTest
    @MethodSource("snippets")
    void aUseDependsOnItsDeclarationAndNotTheReverse(Snippets code) {
        Dependence forth = between(code.use(), code.declaration());
        Dependence back = between(code.declaration(), code.use());

        assertThat(forth.firstOnSecond()).isGreaterThan(0.5);
        assertThat(forth.secondOnFirst()).isLessThan(0.1);
        assertThat(back.secondOnFirst()).isCloseTo(forth.firstOnSecond(), within(1e-5));
        assertThat(back.firstOnSecond()).isCloseTo(forth.secondOnFirst(), within(1e-5));
    }

    @ParameterizedTest
    @MethodSource("snippets")
    void twoUsesDoNotDependOnEachOther(Snippets code) {
        Dependence dependence = between(code.use(), code.otherUse());

        assertThat(dependence.firstOnSecond()).isLessThan(0.2);
        assertThat(dependence.secondOnFirst()).isLessThan(0.2);
    }

    @Test
    void piecesThatShareNoNameInCodeAreIndependent() {
        assertThat(between("int total = 0;", "count++; // not the total")).isEqualTo(Dependence.NONE);
        assertThat(between("", "int total = 0;")).isEqualTo(Dependence.NONE);
        assertThat(model.between(List.of())).isEmpty();
    }

    @Test
    void aPairScoresTheSameAloneAndAmongMany() {
        List<Pair> kinds = snippets()
                .flatMap(code -> Stream.of(pair(code.use(), code.declaration()), pair(code.use(), "")))
                .toList();
        List<Dependence> alone =
                kinds.stream().map(pair -> model.between(List.of(pair)).get(0)).toList();

        List<Dependence> together = model.between(IntStream.range(0, 1300)
                .mapToObj(index -> kinds.get(index % kinds.size()))
                .toList());

        assertThat(together).hasSize(1300);
        for (int index = 0; index < together.size(); index++) {
            assertThat(together.get(index).firstOnSecond())
                    .isCloseTo(alone.get(index % kinds.size()).firstOnSecond(), within(1e-5));
        }
    }

    @Test
    void hugeAndOddPiecesGiveBoundedInputAndProbabilities() {
        List<String> crowded = IntStream.range(0, 5000)
                .mapToObj(line -> ("name" + line + "(").repeat(300))
                .toList();
        List<Pair> pairs = Stream.of(
                        crowded,
                        Collections.nCopies(1000, "x = x;".repeat(10_000)),
                        List.of(")]} x \"\\", "\0 x \ud83d", " ".repeat(239) + "\ud83d\ude00"))
                .map(piece -> new Pair(piece, piece))
                .toList();

        assertThat(new DependencyInput(pairs).links().length / DependencyInput.LINK_WIDTH)
                .isBetween(128, 3 * 128);
        assertThat(model.between(pairs)).hasSize(3).allSatisfy(dependence -> {
            assertThat(dependence.firstOnSecond()).isBetween(0.0, 1.0);
            assertThat(dependence.secondOnFirst()).isBetween(0.0, 1.0);
        });
    }

    private static Dependence between(String first, String second) {
        return model.between(List.of(pair(first, second))).get(0);
    }

    private static Pair pair(String first, String second) {
        return new Pair(first.lines().toList(), second.lines().toList());
    }
}
