package dev.coedpilot.syntax.ecmascript.resolve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.syntax.testing.MarkedUsages;
import dev.coedpilot.syntax.testing.Scenario;
import org.junit.jupiter.api.Test;

class MembersTest {
    @Test
    void aMethodsFamilyIsWhatItOverridesAndImplements() {
        Usages usages = MarkedUsages.check("""
                --- a.ts
                export interface Store { «save»(a: string): void }
                export class Disk implements Store { ⟦save⟧(a: string) {} flush() { this.«save»(""); } }
                class Cached extends Disk { override «save»(a: string) { super.«save»(a); } }
                const fake: Store = { «save»(a) {} };
                class Game { save() {} }
                function f(store: Store | undefined, game: Game, other: any, canvas: CanvasRenderingContext2D) {
                  store?.«save»(""); game.save(); other.‹save›(); canvas.save();
                }
                """);

        assertThat(usages.family()).hasSize(3);
        assertThat(usages.overridden())
                .map(each -> each.owner().orElseThrow().name())
                .containsExactly("Store");
    }

    @Test
    void receiversAreFollowedThroughGenericsAndCallbacks() {
        MarkedUsages.check("""
                --- a.ts
                interface Book { ⟦title⟧: string }
                interface Film { title: string }
                class Shelf<T> { items: T[] = []; first() { return this.items[0]; } }
                declare function same<T>(value: T): T;
                async function all() { return new Shelf<Book>().items; }
                async function f(shelf: Shelf<Book>, films: Shelf<Film>, byId: Map<string, Book>, index: Record<string, Book>) {
                  shelf.first().«title»; films.first().title; same(shelf).first().«title»;
                  (await all()).filter(book => book.«title»).map(book => ({ book })).forEach(({ book }) => book.«title»);
                  for (const [id, book] of byId) 1 + byId.get(id)!.«title» + book["«title»"] + index[id].«title»;
                }
                type Some = Pick<Book, "«title»"> | Book["«title»"] | Omit<Film, "title"> | "title";
                """);
    }

    @Test
    void keysAreThoseOfTheExpectedType() {
        Usages usages = MarkedUsages.check("""
                --- a.ts
                interface Parcel { ⟦weight⟧: number }
                declare function ship(parcel: Partial<Parcel>, other?: { weight: number }): void;
                const weight = 1;
                ship({ «weight» }, { weight });
                const { «weight»: w } = { «weight»: 1 } satisfies Parcel;
                function f({ «weight» }: Parcel): Parcel[] { return [1].map(() => ({ «weight»: 2 })); }
                const passed = { «weight»: 3 }, kept = { weight: 4 };
                ship(passed, kept); passed.«weight»; kept.weight;
                unknown({ ‹weight›: 5 });
                """);

        assertThat(usages.uses())
                .filteredOn(use -> use.renaming().suffix().equals(": weight"))
                .hasSize(2);
    }

    @Test
    void aKeyNeverRenamesTheTypeThatItFillsIn() {
        MarkedUsages.check("""
                --- a.ts
                declare function ship(parcel: { fast?: boolean }): void;
                const options = { ⟦fast⟧: true };
                ship(options); ship({ fast: options.«fast» });
                """);
    }

    @Test
    void conditionsChooseAmongAlternatives() {
        MarkedUsages.check("""
                --- a.ts
                interface Circle { kind: "circle"; ⟦size⟧: number }
                interface Square { kind: "square"; size: number }
                declare function isCircle(shape: unknown): shape is Circle;
                function f(shape: Circle | Square, other: unknown) {
                  switch (shape.kind) { case "circle": return shape.«size»; case "square": return shape.size; }
                  if (isCircle(other)) [{} as Square].map(other => other.size + 0) && other.«size»;
                  if (shape.kind === "square") return;
                  f({ kind: "square", size: shape.«size» }, 0);
                }
                """);
    }

    @Test
    void membersThatAreReadThroughOneUnionAreKin() {
        MarkedUsages.check("""
                --- a.ts
                type Shape = { ⟦id⟧: 1 } | { «id»: 2 };
                type Other = { id: 3 };
                const f = (shape: Shape) => shape.«id»;
                """);
    }

    @Test
    void aParameterPropertyIsBothAndAPrivateNameIsItsClasss() {
        MarkedUsages.check("""
                --- a.ts
                class A { constructor(readonly ⟦port⟧: number) { use(«port»); } m(port: number) { return this.«port» + port; } }
                new A(1).«port»;
                """);
        MarkedUsages.check("""
                --- a.js
                class A { ⟦#n⟧ = 0; m() { return this.«#n»; } }
                class B extends A { #n = 1; m() { return this.#n; } }
                """);
    }

    @Test
    void enumsNamespacesAndAccessors() {
        MarkedUsages.check("""
                --- a.ts
                namespace Log { export enum Level { ⟦Low⟧, High = «Low» + 1 } }
                enum Tide { Low }
                let a: Log.Level.«Low» = Log.Level.«Low», b = Tide.Low;
                """);
        MarkedUsages.check("""
                --- a.ts
                class A { get ⟦size⟧() { return 1; } set «size»(v) {} static size = 2; }
                new A().«size» = A.size;
                """);
    }

    @Test
    void attributesAreAComponentsProps() {
        MarkedUsages.check("""
                --- a.tsx
                import React, { type FC } from "react";
                interface Props { ⟦title⟧: string }
                const Card: FC<Props> = ({ «title» }) => <b title={title} />;
                class Page extends React.Component<Props> { render() { return <Card «title»={this.props.«title»} />; } }
                const Tip = (props: { title: string }) => <Page «title»="a"><Tip title="b" /></Page>;
                """);
    }

    @Test
    void prototypesAndAssignedFields() {
        MarkedUsages.check("""
                --- view.js
                module.exports = View;
                function View(name) { this.path = this.«lookup»(name); }
                View.prototype.⟦lookup⟧ = function (name) { return this.«lookup»; };
                --- app.js
                var View = require("./view"), dns = require("dns");
                new View("a").«lookup»("b"); dns.lookup("c");
                function f(view) { view.‹lookup›(); }
                """);
        MarkedUsages.check("""
                --- a.js
                class A { constructor() { this.⟦count⟧ = 0; } add() { this.«count» = this.«count» + 1; } }
                class B { constructor() { this.count = 0; } }
                """);
    }

    @Test
    void aLibraryBindsWhatOverridesIt() {
        assertThat(MarkedUsages.check("""
                --- a.ts
                import { Base } from "library";
                class A extends Base { override ⟦start⟧() {} }
                """).isBoundByLibrary()).isTrue();
    }

    @Test
    void aChainDeeperThanTheStackIsUnsettled() {
        MarkedUsages.check("--- a.ts\nclass A { ⟦end⟧ = 1; next() { return this; } }\nnew A()" + ".next()".repeat(3000)
                + ".‹end›;");
    }

    @Test
    void aClassConformsThroughASubclassOrWhereItIsPut() {
        MarkedUsages.check("""
                --- a.ts
                export interface Job { ⟦run⟧(): void; stop(): void }
                export class Base { «run»() {} }
                class Passed { «run»() {} stop() {} }
                class Alike { ‹run›() {} stop() {} }
                class Athlete { run() {} }
                const jobs: Job[] = [new Passed()];
                --- b.ts
                import { Base, Job } from "./a";
                class Build extends Base implements Job { stop() {} }
                """);
    }

    @Test
    void aKeyInATypeArgumentFollowsItsConstraint() {
        Scenario.of("""
                --- a.ts
                interface Rule { limit: number; strict: boolean }
                interface Decoy { strict: boolean }
                type Without<T extends { rule: Rule }, K extends Exclude<keyof T["rule"], "limit">> = [T, K];
                type Loose = Without<{ rule: Rule }, "strict">;
                type Other<K extends Exclude<keyof Decoy, "limit">> = K;
                type Kept = Other<"strict">;
                """)
                .edit("a.ts", "number; strict", "number; exact")
                .leavesUnresolved()
                .writes("""
                --- a.ts
                - type Loose = Without<{ rule: Rule }, "strict">;
                + type Loose = Without<{ rule: Rule }, "exact">;
                """);
    }
}
