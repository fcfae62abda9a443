package dev.coedpilot.syntax.ecmascript.fix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.symbols.KnownPlace;
import dev.coedpilot.syntax.testing.Scenario;
import org.junit.jupiter.api.Test;

class SignaturesTest {
    private static final String STORE = """
            --- store.ts
            export interface Options { retries: number }
            export interface Store {
              put(key: string, value: number): void;
            }
            export function size(key: string): number { return 1; }
            --- disk.ts
            import { type Store, size as sizeOf, type Options } from "./store";
            export class Disk implements Store {
              put(key: string, value: number) {}
            }
            class Box { put(key: string, value: number) {} }
            export async function fill(store: Store, retries: number) {
              store.put("a", 1);
              new Box().put("b", 2);
              const options: Options = { retries };
              const bytes: number = sizeOf("a");
              return sizeOf("b").toFixed() + options.retries;
            }
            function sync() { log(sizeOf("c")); sizeOf("d"); }
            """;

    @Test
    void aRenamedFieldKeepsTheShorthandsValue() {
        Scenario.of(STORE).edit("store.ts", "retries", "tries").writes("""
                --- disk.ts
                - const options: Options = { retries };
                + const options: Options = { tries: retries };
                - return sizeOf("b").toFixed() + options.retries;
                + return sizeOf("b").toFixed() + options.tries;
                """);
    }

    @Test
    void aRenamedFieldReachesTheTypeThatItsValueIsHandedOnAs() {
        Scenario.of("""
                --- a.ts
                declare const origin: { left: number };
                function start(): { left: number } { return origin; }
                function shift(by: { left: number }, hint: { left?: number }) { return by.left; }
                shift({ left: 1 }, origin);
                log(start().left);
                """).edit("a.ts", "origin: { left", "origin: { across").writes("""
                --- a.ts
                - function start(): { left: number } { return origin; }
                + function start(): { across: number } { return origin; }
                - log(start().left);
                + log(start().across);
                """);
    }

    @Test
    void aRenamedExportLeavesItsAlias() {
        Scenario.of(STORE).edit("store.ts", "size", "weight").writes("""
                --- disk.ts
                - import { type Store, size as sizeOf, type Options } from "./store";
                + import { type Store, weight as sizeOf, type Options } from "./store";
                """);
    }

    @Test
    void aRenameFromAUseKeepsADestructuredKey() {
        Scenario.of("""
                --- a.js
                export function f({ port }) {
                  listen(port);
                  return port;
                }
                """).edit("a.js", "listen(port)", "listen(socketPort)").writes("""
                --- a.js
                - export function f({ port }) {
                + export function f({ port: socketPort }) {
                - return port;
                + return socketPort;
                """);
    }

    @Test
    void aTagRenamesItsPartner() {
        Scenario.of("--- a.jsx\nx = <div id=\"a\">\n<div />\n</div>;")
                .edit("a.jsx", "<div id", "<main id")
                .writes("--- a.jsx\n- </div>;\n+ </main>;\n");
    }

    @Test
    void reorderedParametersReachImplementationsAndCalls() {
        Scenario.of(STORE)
                .edit("store.ts", "key: string, value: number", "value: number, key: string")
                .writes("""
                --- disk.ts
                - put(key: string, value: number) {}
                + put(value: number, key: string) {}
                - store.put("a", 1);
                + store.put(1, "a");
                """);
    }

    @Test
    void aNewParameterBringsTheImportOfItsTypeAndValue() {
        Scenario.of("""
                --- a.ts
                export enum Mode { Fast }
                export abstract class Job { abstract run(name: string): void; }
                --- b.ts
                import { Job } from './a'
                export class Build extends Job { run(name: string) {} }
                --- c.ts
                import { Build } from './b'
                new Build().run('x')
                """)
                .edit("a.ts", "run(name", "run(mode: Mode, name")
                .value("mode", "Mode.Fast")
                .finishesAs("""
                --- b.ts
                import { Job, Mode } from './a'
                export class Build extends Job { run(mode: Mode, name: string) {} }
                --- c.ts
                import { Build } from './b'
                import { Mode } from './a'
                new Build().run(Mode.Fast, 'x')
                """);
    }

    @Test
    void aRemovedArgumentTakesItsImportAlongWhereThatMustNotBeUnused() {
        Scenario.of("""
                --- tsconfig.json
                { "compilerOptions": { "noUnusedLocals": true } }
                --- a.ts
                export const LIMIT = 3;
                export class Pool { constructor(name: string, limit: number) {} }
                --- b.ts
                import { LIMIT, Pool } from "./a";
                new Pool("x", LIMIT);
                """).edit("a.ts", ", limit: number", "").finishesAs("""
                --- b.ts
                import { Pool } from "./a";
                new Pool("x");
                """);
    }

    @Test
    void aResultIsAwaitedWhereThatIsAllowed() {
        Scenario.of(STORE)
                .edit(
                        "store.ts",
                        "function size(key: string): number",
                        "async function size(key: string): Promise<number>")
                .leavesUnresolved("disk.ts:13")
                .writes("""
                --- disk.ts
                - const bytes: number = sizeOf("a");
                - return sizeOf("b").toFixed() + options.retries;
                + const bytes: number = await sizeOf("a");
                + return (await sizeOf("b")).toFixed() + options.retries;
                """);
    }

    @Test
    void callersThatAlreadyTakeAPromiseAreLeft() {
        Scenario.of("""
                --- a.js
                function load() { return 1; }
                async function f() { const pending = load(); await pending; await Promise.all([load()]); return load(); }
                """).edit("a.js", "function load", "async function load").findsNothing();
    }

    @Test
    void anotherResultBreaksWhatDeclaresTheOld() {
        Scenario.of(STORE)
                .edit("store.ts", "string): number", "string): string")
                .leavesUnresolved("store.ts:5", "disk.ts:10");
        Scenario.of(STORE).edit("store.ts", "string): number", "string): 1 | 2").findsNothing();
    }

    @Test
    void aRequiredMemberIsLackedByClassesAndLiterals() {
        Scenario scenario =
                Scenario.of(STORE + """
                --- fakes.ts
                import type { Store } from "./store";
                const fake: Store = { put() {} };
                const cast = { put() {} } as Store, some: Partial<Store> = { put() {} }, copy: Store = { ...fake };
                class Done implements Store { put() {} clear() {} }
                """).edit("store.ts", "  put(", "  clear(options: Options): void;\n  put(");

        scenario.leavesUnresolved("disk.ts:2", "fakes.ts:2");
        assertThat(scenario.find().places())
                .flatMap(KnownPlace::offers)
                .map(KnownPlace.Offer::title)
                .containsExactly("Add a stub of `clear`");
        Scenario.of(STORE)
                .edit("store.ts", "  put(", "  clear?(): void;\n  put(")
                .findsNothing();
    }

    @Test
    void aListInPlaceOfOneBreaksWhatReadsOrPassesIt() {
        Scenario.of("""
                --- a.ts
                class Book { title = ""; }
                function find(): Book {
                  return new Book();
                }
                declare function lend(book: Book): void;
                const found = find();
                found.title;
                lend(find());
                log(found, found.length);
                """)
                .edit("a.ts", "find(): Book", "find(): Array<Book>")
                .leavesUnresolved("a.ts:3", "a.ts:7", "a.ts:8");
    }
}
