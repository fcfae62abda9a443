package dev.coedpilot.syntax.ecmascript.fix;

import dev.coedpilot.syntax.testing.Scenario;
import org.junit.jupiter.api.Test;

class MisfitsTest {
    @Test
    void aVariableWithoutATypeBreaksWhereItIsUsed() {
        Scenario.of("""
                --- a.ts
                interface Item { title: string; length: number }
                interface Book extends Item {}
                declare function find(): Book;
                declare function lend(book: Book | string): void;
                declare function keep<T extends Item>(item: T): void;
                let found = find();
                lend(found);
                keep(found);
                log(found);
                const cast = find() as Book;
                """).edit("a.ts", "find(): Book", "find(): Book[]").leavesUnresolved("a.ts:7", "a.ts:8", "a.ts:10");
    }

    @Test
    void operatorsTakeOnlySomeSorts() {
        Scenario.of("""
                --- a.ts
                function count(a: number): number {
                  if (a) return void 0;
                  return a * 2;
                }
                count(1) - 1;
                count(2) === 0;
                count(3) + 1;
                count(4) + "th";
                count(5) === undefined;
                let text: string = "";
                text += count(6);
                """)
                .edit("a.ts", "): number", "): number[] | undefined")
                .leavesUnresolved("a.ts:3", "a.ts:5", "a.ts:6", "a.ts:7");
    }

    @Test
    void listsDifferByTheirElements() {
        Scenario.of("""
                --- a.ts
                function names(all: string[]): string[] {
                  if (!all) return [];
                  return all;
                }
                const copy: string[] = names([]);
                const any: unknown[] = names([]);
                """).edit("a.ts", "): string[]", "): string[][]").leavesUnresolved("a.ts:3", "a.ts:5");
    }

    @Test
    void aPromisedResultIsFollowed() {
        Scenario.of("""
                --- a.ts
                interface Book { title: string }
                declare function fetchOne(): Promise<Book>;
                async function load(): Promise<Book> {
                  return fetchOne();
                }
                load().then((book) => book.title);
                load().then((book) => log(book));
                async function again(): Promise<Book> { return load(); }
                async function passOn() { return load(); }
                """)
                .edit("a.ts", "load(): Promise<Book>", "load(): Promise<Book[]>")
                .leavesUnresolved("a.ts:4", "a.ts:6", "a.ts:8");
    }

    @Test
    void whatTakesTheNewResultTooIsLeft() {
        Scenario.of("""
                --- a.ts
                declare function letters(): string[];
                new Set(letters());
                Array.from(letters());
                for (const each of letters()) log([...letters()]);
                """).edit("a.ts", "string[]", "Set<string>").findsNothing();
    }

    @Test
    void anObjectThatRequiresNothingIsStillNoList() {
        Scenario.of("""
                --- a.ts
                interface Style { color?: string; [key: string]: unknown }
                interface Styles extends Array<Style> {}
                function pick(one: Style, all: Styles): Style {
                  if (one.color) return one;
                  if (all.length) return all;
                  return {};
                }
                """).edit("a.ts", "): Style", "): Style[]").leavesUnresolved("a.ts:4", "a.ts:6");
    }

    @Test
    void anArgumentThatOnlyHadTheShapeLacksANewMember() {
        Scenario.of("""
                --- a.ts
                interface Named { name: string; }
                interface City { name: string; area: number }
                interface Pet extends Named { legs: number }
                declare function greet(who: Named): void;
                declare const city: City, pet: Pet;
                greet(city);
                greet(pet);
                if (isNamed(city)) greet(city);
                """)
                .edit("a.ts", "Named { name: string;", "Named { name: string; title(): string;")
                .leavesUnresolved("a.ts:6");
    }

    @Test
    void aUnionMayAllowNoResult() {
        Scenario.of("""
                --- a.ts
                declare function flush(): boolean;
                declare function later(task: () => boolean | void): void;
                later(() => flush());
                """).edit("a.ts", "flush(): boolean", "flush(): void").findsNothing();
    }

    @Test
    void anAdditionToArraysLeavesThemArrays() {
        Scenario.of("""
                --- globals.d.ts
                interface Array<T> { last(): T }
                --- a.ts
                export function ids(): string { return []; }
                const all: string[] = ids();
                """).edit("a.ts", "(): string", "(): Array<string>").findsNothing();
    }

    private static final String CALLBACKS = """
            --- a.ts
            interface Book { title: string }
            function show(book: Book) {}
            declare const books: Book[], next: Promise<Book>;
            declare function each(visit: (book: Book) => void): void;
            books.forEach(show);
            next.then(show);
            each(show);
            library(show);
            """;

    @Test
    void aCallbackBreaksWhereItIsPassedTooLittle() {
        Scenario.of(CALLBACKS)
                .edit("a.ts", "show(book: Book", "show(book: Book, index: number")
                .leavesUnresolved("a.ts:6", "a.ts:7");
        Scenario.of(CALLBACKS)
                .edit("a.ts", "show(book: Book", "show(book: Book, index?: number")
                .findsNothing();
    }

    @Test
    void aCallbackBreaksWhereItIsPassedSomethingElse() {
        Scenario.of(CALLBACKS)
                .edit("a.ts", "show(book: Book", "show(width: number, book: Book")
                .leavesUnresolved("a.ts:5", "a.ts:6", "a.ts:7");
    }

    @Test
    void aCallbackFitsATypeThatChangedWithIt() {
        Scenario.of(CALLBACKS.replace("next.then(show);", ""))
                .edit("a.ts", "show(book: Book", "show(book: Book, index: number")
                .edit("a.ts", "visit: (book: Book", "visit: (book: Book, index: number")
                .findsNothing();
    }
}
