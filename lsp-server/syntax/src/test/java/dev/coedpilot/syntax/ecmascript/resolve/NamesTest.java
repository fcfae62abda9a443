package dev.coedpilot.syntax.ecmascript.resolve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.syntax.testing.Fixture;
import dev.coedpilot.syntax.testing.MarkedUsages;
import java.util.List;
import org.junit.jupiter.api.Test;

class NamesTest {
    private static List<String> renamed(Usages usages) {
        return usages.uses().stream()
                .map(use -> use.renaming().isAlias()
                        ? "alias"
                        : use.renaming().prefix() + "new" + use.renaming().suffix())
                .toList();
    }

    @Test
    void scopesShadowAndVarIsHoisted() {
        MarkedUsages.check("""
                --- a.js
                function f(items) {
                  use(«total»);
                  if (items) { var ⟦total⟧ = 0; }
                  for (const total of items) use(total);
                  try {} catch ({ total }) { use(total); }
                  total: for (;;) break total;
                  return [total => total, () => «total», { total: items.total }];
                }
                const total = 1;
                """);
    }

    @Test
    void aShorthandKeepsItsKey() {
        Usages usages = MarkedUsages.check("""
                --- a.ts
                let ⟦weight⟧ = 1;
                send({ «weight» });
                ({ «weight» } = other);
                export {};
                """);

        assertThat(renamed(usages)).containsExactly("weight: new", "weight: new");
    }

    @Test
    void anExportIsFollowedThroughBarrelsAndAliases() {
        Usages usages = MarkedUsages.check("""
                --- src/lib/load.ts
                function ⟦load⟧() {}
                export { «load» };
                --- src/lib/index.ts
                export * from "./load.js";
                export * as all from "./load";
                export { «load» as «read» } from "./load";
                --- src/app.ts
                import { «load», all, «read» } from "./lib";
                import * as lib from "./lib/index.js";
                «load»(); all.«load»(); lib.all.«load»(); «read»();
                import("./lib").then(module => module.«load»());
                /** See {@link «load»}, and load it. */
                const { «load»: later } = lib;
                --- src/other.ts
                import { load } from "yaml";
                import { ‹load› as maybe } from "~/lib";
                load();
                """);

        assertThat(renamed(usages)).filteredOn("alias"::equals).hasSize(3);
    }

    @Test
    void aDefaultImportIsAnAliasEvenWithTheSameName() {
        Usages usages = MarkedUsages.check("""
                --- a.js
                export default function ⟦run⟧() {}
                --- b.js
                import «run» from "./a.js";
                «run»();
                --- c.js
                import «go» from "./a";
                «go»();
                """);

        assertThat(renamed(usages)).containsOnly("alias");
    }

    @Test
    void pathsAndWorkspacePackagesLeadToSources() {
        MarkedUsages.check("""
                --- tsconfig.base.json
                { /* shared */ "compilerOptions": { "paths": { "@core/*": ["./packages/core/src/*"], } } }
                --- packages/core/package.json
                { "name": "@shop/core", "main": "./dist/index.js" }
                --- packages/core/src/index.ts
                export const ⟦rate⟧ = 2;
                --- packages/web/tsconfig.json
                { "extends": "../../tsconfig.base.json" }
                --- packages/web/a.ts
                import { «rate» } from "@shop/core";
                --- packages/web/b.ts
                import { «rate» } from "@core/index";
                --- packages/web/c.ts
                import { rate } from "@other/core";
                """);
    }

    @Test
    void commonJsExportsAreFollowed() {
        Usages usages = MarkedUsages.check("""
                --- lib/a.js
                function ⟦trim⟧(text) {}
                module.exports = { «trim» };
                --- b.js
                const { «trim» } = require("./lib/a");
                const a = require("./lib/a.js");
                «trim»(a.«trim»(" ".trim()));
                """);

        assertThat(renamed(usages)).containsOnly("new");
        MarkedUsages.check("""
                --- a.js
                exports.⟦etag⟧ = function (body) { return exports.«etag»; };
                --- b.js
                var etag = 0, tag = require("./a").«etag»;
                «tag»("x");
                """);
    }

    @Test
    void aTypeAndAValueOfOneNameAreKinOnlyIfExported() {
        MarkedUsages.check("""
                --- a.ts
                export const ⟦User⟧ = make();
                export type «User» = typeof «User»;
                --- b.ts
                import * as all from "./c";
                x as all.a.«User»;
                --- c.ts
                export * as a from "./a";
                """);
        MarkedUsages.check("""
                --- a.ts
                const ⟦User⟧ = make();
                type User = typeof «User»;
                export let one: User;
                """);
    }

    @Test
    void aParameterIsNamedByItsDocumentation() {
        MarkedUsages.check("""
                --- a.js
                /** @param {string} «text» the text */
                export const f = (⟦text⟧) => «text»;
                /** @param text other */
                function g(text) {}
                """);
    }

    @Test
    void aConstructorIsCalledThroughSubclasses() {
        MarkedUsages.check("""
                --- a.ts
                export class Base { ⟦constructor⟧(a: number) {} static make() { return new «this»(1); } }
                class Plain extends Base {}
                class Own extends Plain { constructor() { «super»(2); } }
                let all: Base[] = [new «Base»(1), new «Plain»(2), new Own()];
                """);
    }

    @Test
    void onlyWhatNothingCanSupplyIsDangling() {
        Codebase codebase = Fixture.codebase("""
                --- a.ts
                import { lost, kept } from "./b";
                import { theirs } from "library";
                lost(kept.size, kept.gone, theirs.any, free, structuredClone, ambient);
                if (isBig(kept)) kept.extra;
                --- b.ts
                export const kept: { size: number } = make();
                --- c.d.ts
                declare const ambient: string;
                """);
        SourceFile file = codebase.file("a.ts").orElseThrow();

        assertThat(file.root().tokens())
                .filteredOn(token ->
                        token.isName() && codebase.resolver(file.language()).isDangling(file, token.span()))
                .map(Node::text)
                .containsExactly("lost", "lost", "gone", "free", "isBig");
    }

    @Test
    void valuesAreThoseThatAreSetAtThePlace() {
        Codebase codebase = Fixture.codebase("""
                --- a.ts
                class A { port = 80; run(host?: string) { const tries = 1; let unset; here(); const late = 2; } }
                """);
        SourceFile file = codebase.file("a.ts").orElseThrow();

        assertThat(codebase.resolver(file.language())
                        .valuesAt(file, file.content().indexOf("here")))
                .map(value -> value.code() + ": " + value.type())
                .containsExactly("tries: number", "host: string | undefined", "this.port: number");
    }

    @Test
    void aDeclarationFileMayDeclareAModule() {
        MarkedUsages.check("""
                --- types/api.d.ts
                declare module "shop-api" { interface ⟦Cart⟧ {} }
                --- a.ts
                import { «Cart» } from "shop-api";
                """);
    }

    @Test
    void aWorkspacePackageIsFoundWithoutItsManifest() {
        MarkedUsages.check("""
                --- package.json
                { "dependencies": { "@shop/core": "workspace:*" } }
                --- packages/core/src/tax/index.ts
                export const ⟦rate⟧ = 2;
                --- a.ts
                import { «rate» } from "@shop/core/tax";
                """);
    }
}
