package dev.coedpilot.syntax.go;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.syntax.testing.Scenario;
import org.junit.jupiter.api.Test;

class GoChangesTest {
    private static final String TAX =
            "// Tax is due on the net price.\nfunc Tax(net int) int { return int(math.Ceil(float64(net) / 5)) }\n";

    private static Scenario shop() {
        return Scenario.of("""
                --- go.mod
                module example.com/shop
                --- cart/cart.go
                package cart

                import "math"

                type Priced interface {
                    Price(count, rebate int) int
                }

                type Book struct{ Cents int }

                func (b Book) Price(count, rebate int) int { return b.Cents*count + Tax(b.Cents) }

                var Sample Priced = Book{Cents: 1}

                %s--- cart/fee.go
                package cart

                type Fee struct{ Cents int }

                func (f Fee) Price() int { return f.Cents }
                --- main.go
                package main

                import (
                    "os"

                    "example.com/shop/cart"
                )

                func main() {
                    due := cart.Tax(cart.Fee{Cents: 2}.Price())
                    println(due, cart.Sample.Price(1, len(os.Args)))
                }
                --- rate/rate.go
                package rate

                const Base = 1
                """.formatted(TAX));
    }

    @Test
    void aRenamedFieldLeavesItsNamesake() {
        shop().edit("cart/fee.go", "{ Cents int }", "{ Amount int }").writes("""
                --- cart/fee.go
                - func (f Fee) Price() int { return f.Cents }
                + func (f Fee) Price() int { return f.Amount }
                --- main.go
                - due := cart.Tax(cart.Fee{Cents: 2}.Price())
                + due := cart.Tax(cart.Fee{Amount: 2}.Price())
                """);
    }

    @Test
    void aRemovedParameterTakesItsArgumentsImportAlong() {
        shop().edit("cart/cart.go", "    Price(count, rebate int)", "    Price(count int)")
                .writes("""
                --- cart/cart.go
                - func (b Book) Price(count, rebate int) int { return b.Cents*count + Tax(b.Cents) }
                + func (b Book) Price(count int) int { return b.Cents*count + Tax(b.Cents) }
                --- main.go
                - "os"
                -
                - println(due, cart.Sample.Price(1, len(os.Args)))
                + println(due, cart.Sample.Price(1))
                """);
    }

    @Test
    void anArgumentStaysIfItsVariableWouldBeUnused() {
        Scenario.of("--- a.go\npackage a\nfunc f(a, b int) {}\nfunc g() {\n n := 1\n n = 2\n f(0, n)\n}")
                .edit("a.go", "a, b int", "a int")
                .leavesUnresolved("a.go:6");
    }

    @Test
    void aNewArgumentIsQualifiedAndImportedForEachCall() {
        shop().edit("cart/cart.go", "Tax(net int)", "Tax(net, rate int)")
                .value("rate", "math.MaxInt")
                .writes("""
                --- cart/cart.go
                - func (b Book) Price(count, rebate int) int { return b.Cents*count + Tax(b.Cents) }
                + func (b Book) Price(count, rebate int) int { return b.Cents*count + Tax(b.Cents, math.MaxInt) }
                --- main.go
                + "math"
                - due := cart.Tax(cart.Fee{Cents: 2}.Price())
                + due := cart.Tax(cart.Fee{Cents: 2}.Price(), math.MaxInt)
                """);
    }

    @Test
    void aFunctionThatIsPassedOnIsFlaggedUntilItsTypeFollows() {
        Scenario scenario = Scenario.of("--- a.go\npackage a\nfunc f(a int) {}\nvar hook func(int) = f")
                .edit("a.go", "a int", "a int, b bool");

        scenario.leavesUnresolved("a.go:3");
        scenario.edit("a.go", "func(int)", "func(int, bool)").findsNothing();
    }

    @Test
    void aMoveWithinThePackageTakesTheImportAlong() {
        shop().edit("cart/cart.go", TAX, "")
                .edit("cart/fee.go", "type Fee", TAX + "type Fee")
                .writes("""
                --- cart/cart.go
                - import "math"
                -
                --- cart/fee.go
                + import "math"
                +
                """);
    }

    @Test
    void aMoveToAnotherPackageChangesQualifiers() {
        shop().edit("cart/cart.go", TAX, "")
                .edit("rate/rate.go", "const", TAX + "const")
                .writes("""
                --- cart/cart.go
                - import "math"
                + import "example.com/shop/rate"
                - func (b Book) Price(count, rebate int) int { return b.Cents*count + Tax(b.Cents) }
                + func (b Book) Price(count, rebate int) int { return b.Cents*count + rate.Tax(b.Cents) }
                --- main.go
                + "example.com/shop/rate"
                - due := cart.Tax(cart.Fee{Cents: 2}.Price())
                + due := rate.Tax(cart.Fee{Cents: 2}.Price())
                --- rate/rate.go
                + import "math"
                +
                """);
    }

    @Test
    void aMoveThatNeedsACycleIsUnresolved() {
        shop().edit("cart/cart.go", TAX, "")
                .edit("rate/rate.go", "const Base = 1", "import \"example.com/shop/cart\"\n" + TAX + "var _ cart.Fee")
                .leavesUnresolved("cart/cart.go:11");
    }

    @Test
    void aFileJoinsThePackageOfItsNewFolder() {
        shop().move("cart/fee.go", "rate/fee.go").writes("""
                --- main.go
                + "example.com/shop/rate"
                - due := cart.Tax(cart.Fee{Cents: 2}.Price())
                + due := cart.Tax(rate.Fee{Cents: 2}.Price())
                --- rate/fee.go
                - package cart
                + package rate
                """);
    }

    @Test
    void aMovedPackageIsImportedByItsNewPath() {
        shop().move("cart/fee.go", "sale/fee.go")
                .move("cart/cart.go", "sale/cart.go")
                .writes("""
                --- main.go
                - "example.com/shop/cart"
                + "example.com/shop/sale"
                """);
    }

    @Test
    void aFileRenamedInItsFolderBreaksNothing() {
        shop().move("cart/fee.go", "cart/fees.go").findsNothing();
    }

    @Test
    void theUsesOfADeletedFunctionAreUnresolved() {
        shop().edit("cart/cart.go", TAX, "").leavesUnresolved("cart/cart.go:11", "main.go:10");
    }

    @Test
    void aNewErrorIsNeverDiscardedUnasked() {
        shop().edit("cart/cart.go", "(net int) int", "(net int) (int, error)")
                .leavesUnresolved("cart/cart.go:11", "cart/cart.go:16", "main.go:10")
                .writes("");
    }

    @Test
    void anotherResultTypeBreaksOnlyWhatNeedsTheOld() {
        shop().edit("cart/cart.go", "(net int) int", "(net int) int64")
                .leavesUnresolved("cart/cart.go:11", "cart/cart.go:16");
    }

    @Test
    void aNewMethodIsMissingFromTheTypesUsedAsItsInterface() {
        Scenario scenario = shop().edit("cart/cart.go", "interface {", "interface {\n    Weight() int");

        scenario.leavesUnresolved("cart/cart.go:10", "cart/cart.go:14");
        scenario.write("--- cart/weight.go\npackage cart\nfunc (Book) Weight() int { return 1 }")
                .findsNothing();
    }

    @Test
    void anInterfacesNewResultBreaksWhatImplementsIt() {
        shop().edit("cart/cart.go", "rebate int) int\n", "rebate int) int64\n")
                .leavesUnresolved("cart/cart.go:11", "cart/cart.go:13");
    }

    @Test
    void aFinishedChangeOfResultsLeavesNothing() {
        shop().edit("cart/fee.go", "int { return f.Cents }", "(int, error) { return f.Cents, nil }")
                .edit("main.go", "due := cart.Tax(cart.Fee{Cents: 2}.Price())", "due, _ := cart.Fee{Cents: 2}.Price()")
                .findsNothing();
    }

    @Test
    void theImportOfADeletedPackageIsUnresolved() {
        assertThat(shop().delete("cart/cart.go").delete("cart/fee.go").find().places())
                .map(place ->
                        place.place().path() + ":" + (place.place().range().start() + 1))
                .contains("main.go:6");
    }
}
