package dev.coedpilot.syntax.lane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.fix.ChangeSet;
import dev.coedpilot.engine.fix.FilePatch;
import dev.coedpilot.engine.symbols.Findings;
import dev.coedpilot.engine.symbols.KnownPlace;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.syntax.testing.Scenario;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each line that a move leaves without its import is a place, and the fix of any of them mends all. */
class MissingImportsTest {
    private static List<String> mendedElsewhere(Findings findings) {
        return findings.places().stream()
                .filter(place -> place.fix()
                        .filter(fix -> fix.lines()
                                .equals(fix.changes()
                                        .files()
                                        .get(0)
                                        .base()
                                        .lines(place.place().range())))
                        .isPresent())
                .map(place ->
                        place.place().path() + ":" + (place.place().range().start() + 1))
                .toList();
    }

    private static void checkEachFixIsTheWhole(Findings findings) {
        ChangeSet.Builder all = new ChangeSet.Builder();
        for (KnownPlace place : findings.places()) {
            ChangeSet fix = place.fix().orElseThrow().changes();
            assertThat(all.add(fix)).isTrue();
            assertThat(findings.fix().files())
                    .map(FilePatch::change)
                    .contains(fix.files().get(0).change());
        }
        assertThat(all.build().files())
                .map(FilePatch::change)
                .containsExactlyInAnyOrderElementsOf(
                        findings.fix().files().stream().map(FilePatch::change).toList());
    }

    @Test
    void aJavaTypeThatWentToAnotherPackage() {
        Findings findings = Scenario.of("""
                        --- shop/Price.java
                        package shop;
                        public class Price {}
                        --- shop/Cart.java
                        package shop;
                        class Cart {
                            Price total;
                            String name = "Price";
                            Price discount() { return new Price(); }
                            class Line { <Price> void add(Price any) {} }
                            class Fee extends Price {}
                        }
                        --- web/Page.java
                        package web;
                        import shop.Price;
                        class Page {
                            Price shown;
                        }
                        """)
                .move("shop/Price.java", "money/Price.java")
                .edit("money/Price.java", "package shop", "package money")
                .find();

        assertThat(mendedElsewhere(findings))
                .containsExactly("shop/Cart.java:3", "shop/Cart.java:5", "shop/Cart.java:7", "web/Page.java:4");
        checkEachFixIsTheWhole(findings);
    }

    @Test
    void aPythonFunctionThatLeftItsCallersAndItsImports() {
        Findings findings = Scenario.of("""
                        --- a.py
                        import os

                        def home():
                            return os.getcwd()

                        def show():
                            print(home())

                        def other(home):
                            return home
                        """)
                .edit("a.py", "def home():\n    return os.getcwd()\n\n", "")
                .write("--- b.py\ndef home():\n    return os.getcwd()\n")
                .find();

        assertThat(mendedElsewhere(findings)).containsExactly("a.py:4", "b.py:2");
        checkEachFixIsTheWhole(findings);
    }

    @Test
    void aTypeScriptFunctionThatLeftItsCallers() {
        Findings findings = Scenario.of("""
                        --- a.ts
                        export function half(n: number) { return n / 2; }
                        export const one = half(2);
                        export const two = half(4);
                        export const other = (half: number) => half;
                        """)
                .edit("a.ts", "export function half(n: number) { return n / 2; }\n", "")
                .write("--- b.ts\nexport function half(n: number) { return n / 2; }\n")
                .find();

        assertThat(mendedElsewhere(findings)).containsExactly("a.ts:1", "a.ts:2");
        checkEachFixIsTheWhole(findings);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            py | price = 1               | from cost import price          | print(price)
            ts | export const price = 1; | import { price } from './cost'; | console.log(price);
            """)
    void anImportThatStillDeclaresItsNameIsTheOnlyPlace(String extension, String declaration, String line, String use) {
        Findings findings = Scenario.of("--- cost." + extension + "\n" + declaration + "\n--- main." + extension + "\n"
                        + line + "\n" + use + "\n")
                .move("cost." + extension, "money." + extension)
                .find();

        assertThat(findings.places()).map(place -> place.place().range()).containsExactly(new LineRange(0, 1));
    }

    @Test
    void aGoFunctionThatLeftItsImport() {
        Findings findings = Scenario.of("""
                        --- go.mod
                        module shop
                        --- a.go
                        package shop

                        import "strings"

                        func Clean(s string) string { return strings.TrimSpace(s) }

                        func Loud(s string) string {
                        \treturn strings.ToUpper(s)
                        }
                        """)
                .edit("a.go", "\nfunc Loud(s string) string {\n\treturn strings.ToUpper(s)\n}\n", "")
                .write("--- b.go\npackage shop\n\nfunc Loud(s string) string {\n\treturn strings.ToUpper(s)\n}\n")
                .find();

        assertThat(mendedElsewhere(findings)).containsExactly("b.go:4");
        checkEachFixIsTheWhole(findings);
    }
}
