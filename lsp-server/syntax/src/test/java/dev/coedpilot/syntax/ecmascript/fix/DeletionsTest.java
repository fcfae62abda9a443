package dev.coedpilot.syntax.ecmascript.fix;

import dev.coedpilot.syntax.testing.Scenario;
import org.junit.jupiter.api.Test;

class DeletionsTest {
    @Test
    void overloadsNeedTheirImplementation() {
        Scenario.of("""
                --- a.ts
                export function wrap(value: string): string[];
                export function wrap(value: number): number[];
                export function wrap(value: unknown) { return [value]; }
                export class Decoy { wrap(value: string): void; wrap(value: unknown) {} }
                """)
                .edit("a.ts", "export function wrap(value: unknown) { return [value]; }\n", "")
                .leavesUnresolved("a.ts:2");
    }

    @Test
    void anOverloadMayGo() {
        Scenario.of("""
                --- a.ts
                export function wrap(value: string): string[];
                export function wrap(value: number): number[];
                export function wrap(value: unknown) { return [value]; }
                wrap("");
                """)
                .edit("a.ts", "export function wrap(value: number): number[];\n", "")
                .findsNothing();
    }

    @Test
    void aLibrarysBaseCannotSupplyAPrivateMember() {
        Scenario.of("""
                --- a.ts
                import { Stream } from "streams";
                class Upload extends Stream {
                  start() {
                    this.drain();
                    this.pause();
                  }
                  private drain() {}
                  pause() {}
                }
                class Decoy extends Stream { start() { this.drain(); } }
                """)
                .edit("a.ts", "  private drain() {}\n  pause() {}\n", "")
                .leavesUnresolved("a.ts:4");
    }

    @Test
    void aClassStillOwesWhatItImplements() {
        Scenario.of("""
                --- a.ts
                interface Door { open(): void; lock?(): void }
                class Gate implements Door {
                  open() { swing(); }
                  lock() {}
                }
                class Decoy { open() {} }
                const door: Door = new Gate();
                const gate: Gate = new Gate();
                """)
                .edit("a.ts", "  open() { swing(); }\n  lock() {}\n", "")
                .leavesUnresolved("a.ts:2", "a.ts:5");
    }

    @Test
    void aLiteralMayNotSupplyADeletedMethod() {
        Scenario.of("""
                --- a.ts
                interface Events { start(): void; stop(): void }
                interface Decoy { stop(): void }
                const events: Events = {
                  start() {},
                  stop() {},
                };
                const decoy: Decoy = { stop() {} };
                """)
                .edit("a.ts", "start(): void; stop(): void", "start(): void")
                .leavesUnresolved("a.ts:5");
    }

    @Test
    void onlyATestThatCanSupplyAMemberExcusesIt() {
        Scenario.of("""
                --- a.ts
                interface Draft { id: number; dirty: boolean }
                declare function isOld(draft: Draft): boolean;
                function save(draft: Draft, other: Draft) {
                  if (isOld(draft) && draft !== other) log(draft.dirty);
                  if (isTracked(draft)) log(draft.dirty);
                }
                """).edit("a.ts", "; dirty: boolean", "").leavesUnresolved("a.ts:4");
    }
}
