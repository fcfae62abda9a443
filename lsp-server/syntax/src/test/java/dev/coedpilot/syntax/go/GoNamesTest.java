package dev.coedpilot.syntax.go;

import static dev.coedpilot.syntax.testing.MarkedUsages.check;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Resolver.Value;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.engine.syntax.Use.Role;
import dev.coedpilot.syntax.testing.Fixture;
import org.junit.jupiter.api.Test;

class GoNamesTest {
    @Test
    void aShortDeclarationReusesOnlyItsOwnBlocksNames() {
        check("""
                --- a.go
                package a
                func run(⟦err⟧ error) error {
                    n, «err» := step(«err»)
                    if err := wrap(«err»); err != nil { return err } else { use(err) }
                    for _, err := range all(«err») { use(err, n) }
                    switch err := «err».(type) { case nil: use(err) }
                    select { case err := <-errs: use(err); default: use(«err») }
                    defer func(check func(err error)) { use(«err», result{err: «err»}) }(nil)
                    return «err»
                }
                type result struct{ err error }
                """);
    }

    @Test
    void aFunctionIsFoundThroughEveryFormOfImport() {
        check("""
                --- go.mod
                module example.com/shop
                --- price/price.go
                package pricing
                // Rounding is upwards: see [«Total»], unlike totals[Total].
                // «Total» adds up. The Total is never negative.
                func ⟦Total⟧() int { return 0 }
                --- price/price_test.go
                package pricing_test
                import . "example.com/shop/price"
                var _ = «Total»()
                --- price/generate.go
                //go:build ignore
                package main
                func Total() { Total() }
                --- tools/go.mod
                module example.com/tools
                --- tools/main.go
                package main
                import (
                    "example.com/shop/price"
                    p "example.com/shop/price"
                    other "example.org/price"
                )
                // See [pricing.«Total»] and [other.Total].
                func main() {
                    use(pricing.«Total»(), p.«Total», other.Total())
                    p := other.New()
                    p.Total()
                }
                """);
    }

    @Test
    void anImportsAliasBelongsToItsFile() {
        check("""
                --- a.go
                package a
                import ⟦u⟧ "net/url"
                func f(u *«u».URL) string { return u.Path }
                var _ = «u».Parse
                --- b.go
                package a
                import u "unicode"
                var _ = u.IsUpper
                """);
    }

    @Test
    void twinsForOtherBuildsAreFamily() {
        Usages usages = check("""
                --- open_windows.go
                package a
                func ⟦open⟧() {}
                --- open.go
                //go:build !windows

                package a
                // Whatever the file's type
                func «open»() {}
                --- use.go
                package a
                func use() { «open»() }
                """);

        assertThat(usages.family()).hasSize(1);
    }

    @Test
    void aTypeNamesTheFieldsThatEmbedIt() {
        check("""
                --- a.go
                package a
                type ⟦Base⟧[T any] struct{}
                type Car struct{ *«Base»[int] }
                type Lamp struct{ Base int }
                func (b *«Base»[T]) f(c Car, l Lamp) {
                    use(Car{«Base»: new(«Base»[int])}, c.«Base», Lamp{Base: l.Base}, lost().‹Base›)
                }
                """);
    }

    @Test
    void aKeyIsAValueOnlyInMapsAndArrays() {
        check("""
                --- a.go
                package a
                import ("net/http"; "example.org/log")
                const ⟦Name⟧ = "name"
                type user struct{ Name string }
                var _ = []map[string]user{{«Name»: {Name: «Name»}}}
                var _ = []any{http.Cookie{Name: ""}, http.Header{«Name»: nil}, log.Fields{‹Name›: 1}}
                """);
    }

    @Test
    void usesOfAFunctionHaveRoles() {
        Usages usages = check("""
                --- a.go
                package a
                type T struct{}
                func (T) ⟦Add⟧(n int) {}
                func each(func(int)) {}
                func pairs(func(int, int)) {}
                func show(any) {}
                func f(t T) {
                    t.«Add»(1)
                    (*T).«Add»(&t, 1)
                    each(t.«Add»)
                    pairs(t.«Add»)
                    show(t.«Add»)
                    add := t.«Add»
                    «add»(2)
                }
                """);

        assertThat(usages.uses())
                .map(Use::role)
                .containsExactly(
                        Role.CALL,
                        Role.UNBOUND_CALL,
                        Role.EXACT_REFERENCE,
                        Role.OTHER,
                        Role.OTHER,
                        Role.OTHER,
                        Role.CALL);
        assertThat(usages.uses().get(6).renaming().isAlias()).isTrue();
    }

    @Test
    void aNameDanglesOnlyIfNothingCouldSupplyIt() {
        Codebase codebase = Fixture.codebase("""
                --- a.go
                package a
                import ("io"; "sync"; "example.org/oddly-named")
                type closed struct{ sync.Mutex }
                type open struct{ io.ReadSeeker }
                func f(c closed, o open) {
                    use(gone, helper, len, odd.New(), c.Lock, c.Size, o.Read, o.size, closed{count: 1})
                }
                func use(...any) {}
                --- a_test.go
                package a
                func helper() {}
                """);
        SourceFile file = codebase.file("a.go").orElseThrow();

        assertThat(file.root().tokens())
                .filteredOn(name -> codebase.resolver(file.language()).isDangling(file, name.span()))
                .map(Node::text)
                .containsExactly("gone", "helper", "Size", "size", "count");
    }

    @Test
    void valuesAreThoseDeclaredSoFarWithTheirEvidentTypes() {
        Codebase codebase = Fixture.codebase("""
                --- a.go
                package a
                import web "net/http"
                const limit, port = 3, 80
                type server struct{ client *web.Client }
                func (s *server) f(tags ...string) (n int) {
                    port := &web.Server{}
                    now := here()
                    later := 1
                }
                """);
        SourceFile file = codebase.file("a.go").orElseThrow();

        assertThat(codebase.resolver(file.language())
                        .valuesAt(file, file.content().indexOf("here")))
                .containsExactly(
                        new Value("port", "port", "*web.Server"),
                        new Value("tags", "tags", "[]string"),
                        new Value("s", "s", "*server"),
                        new Value("client", "s.client", "*web.Client"),
                        new Value("limit", "limit", "int"));
    }
}
