package dev.coedpilot.syntax.follow;

import static dev.coedpilot.syntax.follow.NameFollowing.project;
import static dev.coedpilot.syntax.follow.NameFollowing.shown;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.syntax.testing.Following;
import org.junit.jupiter.api.Test;

class ChangedImportsTest {
    private static final String JAVA = """
            --- src/shop/Cart.java
            package shop;

            import java.util.ArrayList;
            import java.util.List;
            import java.util.Set;

            class Cart extends Base {
                List<String> items = new ArrayList<>();
                Set<String> tags;

                int size() {
                    return 0;
                }
            }
            --- src/shop/Base.java
            package shop;

            import java.time.Duration;

            class Base {
                static class Slot {}

                Duration age;
            }
            --- src/shop/Price.java
            package shop;

            class Price {}
            --- src/bank/Ledger.java
            package bank;

            public class Ledger {}
            """;

    private static final String GO = """
            --- go.mod
            module example.test/shop
            --- cart.go
            package shop

            import (
            \t"fmt"
            \t"strings"
            )

            func label(name string) string {
            \treturn fmt.Sprint(strings.ToLower(name))
            }
            --- one.go
            package shop

            import "fmt"

            const (
            \tlimit = 3
            )

            func show() { fmt.Println(limit) }
            --- tax/rate.go
            package tax

            func Rate() string { return "" }
            """;

    private static final String PYTHON = """
            --- shop/__init__.py
            --- shop/cart.py
            import os
            from typing import Any, List

            from shop.tax import (
                gross,
                rate,
            )


            def total(items: List[Any]):
                return gross(items) * rate(os.sep)
            --- shop/tax.py
            def gross(items):
                return 1


            def net(items):
                return 1


            def rate(region):
                return 1
            --- shop/till.py
            from typing import Dict

            drawer: Dict = {}
            """;

    private static final String TYPESCRIPT = """
            --- src/cart.ts
            import { gross, rate } from './tax';

            export function total(items: number[]) {
              return gross(items) * rate();
            }
            --- src/tax.ts
            export function gross(items: number[]) { return 1; }
            export function net(items: number[]) { return 1; }
            export function rate() { return 1; }
            function rebate() { return 1; }
            --- src/util/round.ts
            export function roundUp(value: number) { return value; }
            --- src/util/show.ts
            import { roundUp } from './round';

            export const shown = roundUp(1);
            """;

    @Test
    void importsAJavaTypeInOrder() {
        Following edited = project(JAVA)
                .edit(
                        "src/shop/Cart.java",
                        "return 0;",
                        "return Duration.ZERO.getNano() + new Ledger().hashCode() + Optional.empty().hashCode();");

        assertThat(shown(edited, "needed-import"))
                .containsExactly(
                        "src/shop/Cart.java:^3 [import bank.Ledger;|import java.time.Duration;]",
                        "src/shop/Cart.java:^5 [import java.util.Optional;]");
    }

    @Test
    void leavesWhatJavaSeesWithoutAnImport() {
        Following edited = project(JAVA)
                .edit(
                        "src/shop/Cart.java",
                        "return 0;",
                        "return new Price().hashCode() + Math.abs(age.getNano()) + new Slot().hashCode();");

        assertThat(shown(edited, "needed-import")).isEmpty();
        assertThat(shown(edited, "missing-declaration")).isEmpty();
    }

    @Test
    void joinsUnusedImportsThatTouch() {
        Following edited =
                project(JAVA).edit("src/shop/Cart.java", "    List<String> items = new ArrayList<>();\n", "");

        assertThat(shown(edited, "unused-import")).containsExactly("src/shop/Cart.java:3-4 []");
    }

    @Test
    void replacesAnUnusedImportByTheNeededOne() {
        Following edited = project(JAVA).edit("src/shop/Cart.java", "Set<String> tags", "Queue<String> tags");

        assertThat(shown(edited, "needed-import")).containsExactly("src/shop/Cart.java:5 [import java.util.Queue;]");
        assertThat(shown(edited, "unused-import")).isEmpty();
    }

    @Test
    void importsGoPackagesInTheirGroups() {
        Following edited =
                project(GO).edit("cart.go", "(name))", "(name), errors.ErrUnsupported, tax.Rate(), limit, len(name))");

        assertThat(shown(edited, "needed-import"))
                .containsExactly("cart.go:^4 [\t\"errors\"]", "cart.go:^6 [|\t\"example.test/shop/tax\"]");
        assertThat(shown(edited, "missing-declaration")).isEmpty();
    }

    @Test
    void bracketsASingleGoImport() {
        Following edited = project(GO).edit("one.go", "Println(limit)", "Println(strings.Repeat(\"a\", limit))");

        assertThat(shown(edited, "needed-import")).containsExactly("one.go:3 [import (|\t\"fmt\"|\t\"strings\"|)]");
    }

    @Test
    void dropsAGoImportThatOnlyAFieldIsNamedLike() {
        Following edited = project(GO).edit("cart.go", "strings.ToLower(name)", "name.strings");

        assertThat(shown(edited, "unused-import")).containsExactly("cart.go:5 []");
    }

    @Test
    void addsToPythonListsInTheirOrder() {
        Following edited =
                project(PYTHON).edit("shop/cart.py", "gross(items) *", "gross(items) * net(Dict) * len(items) *");

        assertThat(shown(edited, "needed-import"))
                .containsExactly("shop/cart.py:2 [from typing import Any, Dict, List]", "shop/cart.py:^6 [    net,]");
    }

    @Test
    void takesANameOutOfAPythonList() {
        Following edited = project(PYTHON)
                .edit("shop/cart.py", "List[Any]", "List")
                .edit("shop/cart.py", " * rate(os.sep)", " * os.sep");

        assertThat(shown(edited, "unused-import"))
                .containsExactly("shop/cart.py:2 [from typing import List]", "shop/cart.py:6 []");
    }

    @Test
    void keepsAnImportThatIsStillUsed() {
        Following edited = project(PYTHON)
                .edit("shop/cart.py", "def total", "SEPARATOR = os.sep\n\n\ndef total")
                .edit("shop/cart.py", "rate(os.sep)", "rate(1)");

        assertThat(shown(edited, "unused-import")).isEmpty();
    }

    @Test
    void importsFromAnotherFolderInTypeScript() {
        Following edited =
                project(TYPESCRIPT).edit("src/cart.ts", "gross(items) *", "roundUp(Math.abs(gross(items))) *");

        assertThat(shown(edited, "needed-import"))
                .containsExactly("src/cart.ts:^2 [import { roundUp } from './util/round';]");
    }

    @Test
    void swapsANameInATypeScriptList() {
        Following edited = project(TYPESCRIPT).edit("src/cart.ts", "gross(items)", "net(items)");

        assertThat(shown(edited, "needed-import"))
                .containsExactly("src/cart.ts:1 [import { net, rate } from './tax';]");
    }

    @Test
    void offersNoImportOfWhatIsNotExported() {
        Following edited = project(TYPESCRIPT).edit("src/cart.ts", "rate();", "rate() - rebate();");

        assertThat(shown(edited, "needed-import")).isEmpty();
    }

    @Test
    void findsTheExportThatAnImportLacks() {
        Following edited = project(TYPESCRIPT).edit("src/cart.ts", "rate }", "rate, rebate }");

        assertThat(shown(edited, "missing-declaration")).containsExactly("src/tax.ts:4");
    }

    @Test
    void followsRequire() {
        Following edited = project("""
                --- a.js
                const fs = require('fs');
                const util = require('util');

                module.exports = () => util.inspect(fs.constants);
                --- b.js
                const path = require('path');

                module.exports = path.sep;
                """).edit("a.js", "fs.constants", "path.sep");

        assertThat(shown(edited, "needed-import")).containsExactly("a.js:1 [const path = require('path');]");
    }

    @Test
    void leavesBuiltFiles() {
        Following edited = project(TYPESCRIPT.replace("src/cart", "dist/cart")).edit("dist/cart.ts", " * rate()", "");

        assertThat(shown(edited, "unused-import")).isEmpty();
    }

    @Test
    void replacesASingleGoImport() {
        Following edited = project(GO).edit("one.go", "fmt.Println(limit)", "os.Exit(limit)");

        assertThat(shown(edited, "needed-import")).containsExactly("one.go:3 [import (|\t\"os\"|)]");
    }

    @Test
    void leavesNoPythonBlockEmpty() {
        Following edited = project("""
                --- a.py
                if TYPED:
                    from b import Bolt
                    from c import Clip

                def fit(one: Bolt, other: Clip):
                    pass
                """).edit("a.py", "one: Bolt, other: Clip", "one, other");

        assertThat(shown(edited, "unused-import")).containsExactly("a.py:2-3");
    }

    @Test
    void takesASubmoduleForNoMissingName() {
        Following edited = project(PYTHON).edit("shop/cart.py", "import os\n", "import os\nfrom . import till\n");

        assertThat(shown(edited, "missing-declaration")).isEmpty();
    }

    @Test
    void findsTheModuleThatLacksAnImportedName() {
        Following edited = project(PYTHON).edit("shop/cart.py", "    rate,\n", "    rate,\n    surcharge,\n");

        assertThat(shown(edited, "missing-declaration")).containsExactly("shop/tax.py:^11");
    }

    @Test
    void doubtsTheRemovalOfAnImportThatDocumentationLinks() {
        Following edited = project(JAVA.replace("    int size()", "    /** Like {@link Set#size}. */\n    int size()"))
                .edit("src/shop/Cart.java", "    Set<String> tags;\n", "");

        assertThat(edited.find()).singleElement().satisfies(found -> {
            assertThat(found.reason()).isEqualTo("The file's code no longer uses `Set`");
            assertThat(found.options().get(0).isSure()).isFalse();
        });
    }
}
