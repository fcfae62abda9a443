package dev.coedpilot.syntax.go;

import static dev.coedpilot.syntax.testing.MarkedUsages.check;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Usages;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GoMembersTest {
    @Test
    void aFieldIsFollowedThroughEvidentTypes() {
        check("""
                --- a.go
                package a
                type Item struct{ ⟦Size⟧ int }
                type Other struct{ Size int }
                type Alias = Item
                type Copy Item
                type Box struct{ *Item; makers []func(int) Item }
                type Cover struct{ Box; Size int }
                func pair() (Other, *Item)
                func f(m map[Other][]Item, c <-chan Alias, x any, b Box, i int) {
                    o, p := pair()
                    use(o.Size, p.«Size», (*p).«Size», (<-c).«Size», Copy(*p).«Size», b.«Size», Cover{}.Size)
                    for k, items := range m { use(k.Size, items[1:][0].«Size», append(items, *p)[0].«Size») }
                    switch v := x.(type) {
                    case Item: use(v.«Size»)
                    case *Other: use(v.Size)
                    }
                    if v, ok := x.(*Item); ok { use(v.«Size», b.makers[i](1).«Size») }
                    use(map[Other][]*Item{{Size: 1}: {{«Size»: 2}}})
                }
                """);
    }

    @Test
    void typeArgumentsAreSubstitutedAndInferred() {
        check("""
                --- a.go
                package a
                import ("slices"; "sync/atomic")
                type Item struct{ ⟦Size⟧ int }
                type Other struct{ Size int }
                type Pair[K, V any] struct{ key K; value V }
                func (p Pair[_, B]) Value() B { return p.value }
                func first[S ~[]E, E any](all S) E { return all[0] }
                func zero[T any]() (t T) { return }
                func convert[A, B any](a A, by func(A) B) B { return by(a) }
                func f(p Pair[Other, Item], all []Item, now *atomic.Pointer[Item]) {
                    use(p.key.Size, p.Value().«Size», first(all).«Size», zero[Item]().«Size», zero[Other]().Size)
                    use(convert(p.key, func(Other) Item { return Item{} }).«Size», now.Load().«Size»)
                    for item := range slices.Values(slices.Clone(all)) { use(item.«Size») }
                }
                """);
    }

    @Test
    void aLibrarysValueIsOursOnlyIfItWasGivenOurs() {
        check("""
                --- a.go
                package a
                import ("os"; "example.org/lists")
                type Item struct{}
                func (Item) ⟦Name⟧() string { return "" }
                func f(file *os.File, all []Item) {
                    use(file.Name(), lists.Open("x").Name(), lists.First(all).‹Name›())
                }
                """);
    }

    @Test
    void anUnexportedNameOfOneTypeNeedsNoReceiver() {
        String project = """
                --- a.go
                package a
                import "example.org/lists"
                type Item struct{ ⟦size⟧ int }
                func f(all []Item) int { return lists.First(all).%s }
                """;

        check(project.formatted("«size»"));
        check(project.formatted("‹size›") + "type Other struct{ size int }\n");
    }

    @Test
    void anInterfacesMethodHasThoseThatImplementIt() {
        check("""
                --- a.go
                package a
                type Shape interface { ⟦Area⟧() int; Sides() int }
                type Solid interface { Shape; Volume() int }
                type base struct{}
                func (base) «Area»() int { return 0 }
                type Square struct{ base }
                func (Square) Sides() int { return 4 }
                type Field struct{}
                func (Field) Area() int { return 0 }
                type Dial struct{}
                func (Dial) Area() string { return "" }
                func (Dial) Sides() int { return 0 }
                func f[T Shape](s Solid, q Square, t T) { use(s.«Area»(), q.«Area»(), t.«Area»(), Field{}.Area(), Dial{}.Area()) }
                """);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "var _ Shape = newSquare()",
                "func f() { draw(1, newSquare()) }",
                "func f() (int, Shape) { return 0, newSquare() }",
                "func f(s Shape) { s, _ = twoSquares() }",
                "func f(s Shape) { _ = s.(*Square) }",
                "func f(c chan Shape) { c <- newSquare() }",
                "var _ = append([]Shape{}, newSquare())",
                "var _ = map[int]Shape{1: struct{ *Square }{}}"
            })
    void aMethodOverridesAnInterfacesWhereItsTypeIsUsedAsThat(String use) {
        Usages usages = check("""
                --- a.go
                package a
                type Shape interface { «Area»() int }
                func draw(int, ...Shape) {}
                --- b.go
                package a
                type Square struct{}
                func (*Square) ⟦Area⟧() int { return 0 }
                func newSquare() *Square
                func twoSquares() (a, b *Square)
                --- c.go
                package a
                """ + use);

        assertThat(usages.overridden()).singleElement().matches(each -> each.has(Declaration.Trait.ABSTRACT));
    }

    @Test
    void aMethodThatOnlyFitsAnInterfaceLeavesItUnsettled() {
        check("""
                --- a.go
                package a
                type Shape interface { ‹Area›() int }
                type Square struct{}
                func (Square) ⟦Area⟧() int { return 0 }
                func f(s Shape, q Square) { use(s.‹Area›(), q.«Area»()) }
                """);
    }

    @Test
    void structsThatAreAssignedToEachOtherShareTheirFieldsNames() {
        check("""
                --- a.go
                package a
                type Point struct{ ⟦X⟧ int }
                type Wire struct{ «X» int }
                type Apart struct{ X int }
                var _ Point = struct{ «X» int }{«X»: 1}
                var _ = Wire(Point{}).«X» + Apart{}.X
                """);
    }

    @Test
    void onlyTheExactSignatureOfAStandardMethodIsBound() {
        String project = "--- a.go\npackage a\ntype T struct{}\nfunc (T) ⟦Read⟧(p []byte) %s {}";

        assertThat(check(project.formatted("(n int, err error)")).isBoundByLibrary())
                .isTrue();
        assertThat(check(project.formatted("error")).isBoundByLibrary()).isFalse();
    }

    @Test
    void cyclesAndEndlessChainsAreUnsettled() {
        check("""
                --- a.go
                package a
                type T struct{ ⟦Size⟧ int; *T }
                type A B
                type B A
                var x, y = y, x
                func (t T) next() T { return t }
                var _ = x.‹Size› + A{}.‹Size› + T{}.T.«Size» + T{}%s.‹Size›
                """.formatted(".next()".repeat(3000)));
    }
}
