package dev.coedpilot.syntax.ecmascript.fix;

import dev.coedpilot.syntax.testing.Scenario;
import org.junit.jupiter.api.Test;

class MovesTest {
    private static final String PRICE = "export function price(net: number) { return round(net * RATE); }\n";
    private static final String SHOP =
            "--- src/shop.ts\nimport { round } from \"./math.js\";\nexport const RATE = 2;\n" + PRICE + """
            export const sample = price(1);
            --- src/math.ts
            export const round = Math.round;
            """;

    private static Scenario moved(String users) {
        return Scenario.of(SHOP + users).edit("src/shop.ts", PRICE, "").write("--- src/tax/price.ts\n" + PRICE);
    }

    private static final String MENDED = """
            --- src/shop.ts
            import { round } from "./math.js";
            import { price } from "./tax/price.js";
            export const RATE = 2;
            export const sample = price(1);
            --- src/tax/price.ts
            import { round } from "../math.js";
            import { RATE } from "../shop.js";
            """ + PRICE;

    @Test
    void importsAreSplitOrRedirected() {
        moved("""
                --- src/a.ts
                import {
                  price as gross,
                  RATE,
                } from "./shop.js";
                gross(RATE);
                --- src/b.ts
                export { price } from './shop'
                --- src/c.ts
                import { price as passedOn } from "./b";
                import * as shop from "./shop";
                shop.price(shop.RATE);
                """).leavesUnresolved().finishesAs(MENDED + """
                --- src/a.ts
                import {
                  RATE,
                } from "./shop.js";
                import { price as gross } from "./tax/price.js";
                gross(RATE);
                --- src/b.ts
                export { price } from './tax/price'
                --- src/c.ts
                import { price as passedOn } from "./b";
                import * as shop from "./shop";
                import { price } from "./tax/price";
                price(shop.RATE);
                """);
    }

    @Test
    void aBarrelGoesOnExportingIt() {
        moved("""
                --- src/index.ts
                export * from "./shop.js";
                --- test/a.ts
                import { price } from "../src/index.js";
                """).finishesAs(MENDED + """
                --- src/index.ts
                export * from "./shop.js";
                export { price } from "./tax/price.js";
                """);
    }

    @Test
    void whatABarrelWouldPublishIsNotExported() {
        moved("--- src/index.ts\nexport * from './shop.js';\n")
                .edit("src/shop.ts", "export const RATE", "const RATE")
                .leavesUnresolved("src/tax/price.ts:1");
    }

    @Test
    void aFinishedMoveHasNoFlag() {
        moved("").write(MENDED).findsNothing();
    }

    @Test
    void theNewFileStopsImportingIt() {
        String half = "export function half(n) { return n / 2; }\n";
        Scenario.of("--- a.js\nexport const one = 1;\n" + half
                        + "--- b.js\nimport { half, one } from './a.js';\nhalf(one);\n")
                .edit("a.js", half, "")
                .edit("b.js", "half(one);\n", "half(one);\n" + half)
                .finishesAs("--- b.js\nimport { one } from './a.js';\nhalf(one);\n" + half);
    }

    @Test
    void requiresFollowToo() {
        String trim = "exports.trim = function (text) { return text.replace(/ +/g, ''); };\n";
        Scenario.of("--- a.js\nexports.one = 1;\n" + trim + """
                --- b.js
                const { one, trim } = require('./a');
                var cut = require('./a').trim;
                """)
                .edit("a.js", trim, "")
                .write("--- text.js\n" + trim)
                .finishesAs("""
                --- b.js
                const { one } = require('./a');
                const { trim } = require('./text');
                var cut = require('./text').trim;
                """);
    }

    @Test
    void aMovedFileIsFoundAgainAndFindsItsImports() {
        Scenario.of(SHOP + """
                --- tsconfig.json
                { "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }
                --- test/a.ts
                import { price } from "@/shop";
                const later = import("../src/shop.js");
                import other from "./shop";
                --- test/shop.ts
                export default 1;
                """).move("src/shop.ts", "src/store/index.ts").writes("""
                --- src/store/index.ts
                - import { round } from "./math.js";
                + import { round } from "../math.js";
                --- test/a.ts
                - import { price } from "@/shop";
                - const later = import("../src/shop.js");
                + import { price } from "@/store";
                + const later = import("../src/store/index.js");
                """);
    }

    @Test
    void whatIsDeletedLeavesItsUsesUnresolved() {
        Scenario.of(SHOP + "--- src/a.ts\nimport './math';\n")
                .delete("src/math.ts")
                .leavesUnresolved("src/a.ts:1", "src/shop.ts:1", "src/shop.ts:3");
        Scenario.of(SHOP).edit("src/shop.ts", PRICE, "").leavesUnresolved("src/shop.ts:3");
    }

    @Test
    void anImportThatNowNamesAnotherFileIsMendedOnce() {
        Scenario.of("""
                --- types.ts
                export type Outer = 1;
                --- lib/types.ts
                export type Inner = 2;
                --- lib/a.ts
                import { Outer } from "../types";
                import { Inner } from "./types";
                """).move("lib/a.ts", "lib/deep/a.ts").finishesAs("""
                --- lib/deep/a.ts
                import { Outer } from "../../types";
                import { Inner } from "../types";
                """);
    }

    @Test
    void whatTheMoveSeparatesIsExported() {
        Scenario.of("""
                --- a.ts
                interface Unit { size: number }
                const STEP = 2;
                function grow(unit: Unit) { return unit.size * STEP; }
                export const twice = (unit: Unit) => grow(unit);
                --- decoy.ts
                const STEP = 3;
                export {};
                """)
                .edit("a.ts", "function grow(unit: Unit) { return unit.size * STEP; }\n", "")
                .write("""
                --- b.ts
                function grow(unit: Unit) { return unit.size * STEP; }
                """)
                .leavesUnresolved()
                .writes("""
                --- a.ts
                - interface Unit { size: number }
                - const STEP = 2;
                + import { grow } from "./b";
                + export interface Unit { size: number }
                + export const STEP = 2;
                --- b.ts
                - function grow(unit: Unit) { return unit.size * STEP; }
                + import type { Unit } from "./a";
                + import { STEP } from "./a";
                + export function grow(unit: Unit) { return unit.size * STEP; }
                """);
    }

    @Test
    void aValueThatIsReadBeforeItsFileLoadsIsNotExported() {
        Scenario.of("""
                --- a.ts
                const STEP = 2;
                export const limits = { least: STEP, most: STEP * 100 };
                export const clamp = (value: number) => Math.min(value, limits.most);
                --- b.ts
                export {};
                """)
                .edit("a.ts", "export const limits = { least: STEP, most: STEP * 100 };\n", "")
                .edit("b.ts", "export {};", "export const limits = { least: STEP, most: STEP * 100 };")
                .leavesUnresolved("b.ts:1");
    }
}
