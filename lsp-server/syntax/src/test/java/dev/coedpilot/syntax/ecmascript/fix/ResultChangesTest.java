package dev.coedpilot.syntax.ecmascript.fix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.syntax.testing.Scenario;
import org.junit.jupiter.api.Test;

class ResultChangesTest {
    @Test
    void aResultIsFollowedThroughAllThatHasNoTypeOfItsOwn() {
        Scenario.of("""
                --- a.ts
                export interface Tint { hex: string }
                export declare function mix(): Tint;
                export const palette = Object.freeze((() => [mix()])());
                export const again = () => mix();
                --- b.ts
                import { again, palette } from "./a";
                import type { Tint } from "./a";
                declare function paint(tint: Tint): void;
                paint(palette[0]);
                const { hex } = again();
                palette.map((tint) => tint.hex);
                palette.length;
                --- decoy.ts
                const mix = () => ({ hex: "" });
                const palette = [mix()];
                palette[0].hex;
                """).edit("a.ts", "mix(): Tint", "mix(): Tint[]").leavesUnresolved("b.ts:4", "b.ts:5", "b.ts:6");
    }

    @Test
    void eachBranchOfAReturnIsJudged() {
        Scenario.of("""
                --- tsconfig.json
                { "compilerOptions": { "strict": true } }
                --- a.ts
                export function holds<T>(keys: Set<string>, key: string, other: T, loose: any): boolean {
                  if (!key) return null!;
                  if (key === "a") return keys.has(key);
                  if (key === "b") return key.startsWith("c") || key > "d";
                  return key
                    ? loose
                    : false;
                }
                """).edit("a.ts", "): boolean", "): boolean[]").leavesUnresolved("a.ts:3", "a.ts:4", "a.ts:7");
    }

    @Test
    void aTypeParameterIsNoList() {
        Scenario.of("""
                --- a.ts
                class Box<T> {
                  open(spare: T): T {
                    return spare;
                  }
                  peek(spare: T): T {
                    return this.open(spare);
                  }
                  any(spare: T): unknown {
                    return this.open(spare);
                  }
                }
                """)
                .edit("a.ts", "open(spare: T): T", "open(spare: T): T[]")
                .leavesUnresolved("a.ts:3", "a.ts:6");
    }

    @Test
    void aFunctionThatReturnedNothingMustNowReturn() {
        Scenario.of("""
                --- tsconfig.json
                { "compilerOptions": { "strict": true } }
                --- a.ts
                declare function fail(): never;
                function save(text: string): void {
                  if (!text) return;
                  text = "";
                }
                function drop(): void {
                  fail();
                }
                """)
                .edit("a.ts", "string): void", "string): number")
                .edit("a.ts", "drop(): void", "drop(): number")
                .leavesUnresolved("a.ts:2", "a.ts:3");
    }

    @Test
    void aResultThatMayBeAbsentMustBeChecked() {
        Scenario.of("""
                --- tsconfig.json
                { "compilerOptions": { "strict": true } }
                --- a.ts
                interface Seat { row: number }
                declare function find(): Seat;
                declare function book(seat: Seat, spare?: Seat): void;
                declare const mine: Seat;
                find().row;
                find()?.row;
                find()!.row;
                book(find());
                book(mine, find());
                const one = find();
                one.row;
                const other = find();
                check(other);
                other.row;
                """)
                .edit("a.ts", "find(): Seat", "find(): Seat | undefined")
                .leavesUnresolved("a.ts:5", "a.ts:8", "a.ts:11");
    }

    @Test
    void withoutStrictnessAnAbsentResultFits() {
        Scenario.of("""
                --- a.ts
                interface Seat { row: number }
                declare function find(): Seat;
                find().row;
                """)
                .edit("a.ts", "find(): Seat", "find(): Seat | undefined")
                .findsNothing();
    }

    @Test
    void objectsAreComparedByTheirMembers() {
        Scenario.of("""
                --- a.ts
                interface Point { x: number; y: number }
                interface Row { x: number; z: string }
                declare function where(): Point;
                declare function plot(at: Point): void;
                declare function across(at: { x: number; y?: number }): void;
                declare function same<T>(one: T, other: T): void;
                declare const origin: Point;
                plot(where());
                across(where());
                const tested = where();
                if (isPoint(tested)) plot(tested);
                """).edit("a.ts", "where(): Point", "where(): Row").leavesUnresolved("a.ts:8");
    }

    @Test
    void whatDidNotFitBeforeIsNotBlamedOnTheChange() {
        Scenario.of("""
                --- a.ts
                declare function size(): string;
                declare function pad(width: number): void;
                pad(size());
                """).edit("a.ts", "size(): string", "size(): string[]").findsNothing();
    }

    @Test
    void anInstanceNoLongerFitsWhereItsMemberDoesNot() {
        Scenario.of("""
                --- a.ts
                export interface Meter { read(): number }
                export class Gauge {
                  read(): number { return raw; }
                }
                export class Dial extends Gauge {}
                export class Clock { read(): number { return 1; } }
                export declare function mount(meter: Meter): void;
                export declare function make(kind: new () => Meter): void;
                mount(new Gauge());
                mount(new Clock());
                --- b.ts
                import { Dial, make, mount } from "./a";
                const dial = new Dial();
                mount(dial);
                make(Dial);
                log(dial);
                """)
                .edit("a.ts", "read(): number { return raw", "read(): string { return raw")
                .leavesUnresolved("a.ts:9", "b.ts:3", "b.ts:4");
    }

    @Test
    void aCallbackThatReturnsANewPromiseBreaks() {
        Scenario.of("""
                --- a.ts
                export function slug(text: string): string { return text; }
                declare function over<T>(change: (value: T) => T): void;
                declare function each(visit: (value: string) => void): void;
                over<string>((text) => slug(text));
                over<string>(slug);
                each((text) => slug(text));
                each(slug);
                [""].map((text) => slug(text));
                """)
                .edit(
                        "a.ts",
                        "function slug(text: string): string",
                        "async function slug(text: string): Promise<string>")
                .leavesUnresolved("a.ts:4", "a.ts:5");
    }

    @Test
    void whatCannotBeAwaitedBreaksItsUsesAndOverrides() {
        Scenario.of("""
                --- a.ts
                class Queue {
                  items(): string[] { return []; }
                  first() {
                    const all = this.items();
                    if (!all) return;
                    return all[0];
                  }
                }
                class Short extends Queue {
                  items(): string[] { return ["a"]; }
                }
                class Decoy { items(): string[] { return ["b"]; } }
                """)
                .edit("a.ts", "items(): string[] { return []", "async items(): Promise<string[]> { return []")
                .leavesUnresolved("a.ts:4", "a.ts:6", "a.ts:10");
    }

    @Test
    void anAwaitMendsTheUsesOfItsVariable() {
        Scenario scenario = Scenario.of("""
                --- a.ts
                function items(): string[] { return []; }
                async function first() {
                  const all = items();
                  return all[0];
                }
                """)
                .edit("a.ts", "function items(): string[]", "async function items(): Promise<string[]>");
        assertThat(scenario.find().places())
                .map(known -> known.place().range().start() + 1)
                .containsExactly(3, 4);
        scenario.leavesUnresolved().writes("""
                --- a.ts
                - const all = items();
                + const all = await items();
                """);
    }

    @Test
    void aNewMemberIsLackedByFunctionsAndBareObjects() {
        Scenario.of("""
                --- a.ts
                interface Hook { (): void; }
                interface Marked { mark?: true; }
                declare function flag(target: Marked): void;
                const hook: Hook = () => {};
                const KEY = Symbol();
                class Holder { [KEY]: Marked = null!; reset() {
                  this[KEY] = { mark: true };
                } }
                function wrap<T extends object>(target: T, loose: any) {
                  flag(target);
                  flag(loose);
                }
                """)
                .edit("a.ts", "(): void; }", "(): void; stop(): void }")
                .edit("a.ts", "mark?: true;", "mark?: true; clear(): void")
                .leavesUnresolved("a.ts:4", "a.ts:7", "a.ts:10");
    }

    @Test
    void aMemberThatIsLeftOutAndDeclaredAgainHasOnlyItsNewType() {
        Scenario.of("""
                --- a.ts
                interface Sizes { small: number; }
                interface Theme { sizes: Sizes }
                type But<T, K extends keyof T> = Pick<T, Exclude<keyof T, K>>;
                const one: But<Theme, "sizes"> & { sizes: Partial<Sizes> } = { sizes: { small: 1 } };
                const other: Omit<Theme, LibraryKeys> & { sizes: Partial<Sizes> } = { sizes: { small: 2 } };
                const whole: Theme = {
                  sizes: { small: 3 },
                };
                """)
                .edit("a.ts", "small: number;", "small: number; large: number")
                .leavesUnresolved("a.ts:7");
    }
}
