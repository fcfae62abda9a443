package dev.coedpilot.syntax.unique;

import static dev.coedpilot.syntax.testing.MarkedUsages.check;

import org.junit.jupiter.api.Test;

class CSharpTest {
    @Test
    void aClassIsNamedByItsConstructors() {
        check("""
                --- Shelf.cs
                namespace Shop;
                /// <see cref="«Shelf»"/>
                public partial class ⟦Shelf⟧ { public «Shelf»() {} ~«Shelf»() {} }
                --- More.cs
                namespace Shop { partial class «Shelf» { «Shelf»(int n) {} static «Shelf» Make() => new «Shelf»(); } }
                --- Till.cs
                using Shop;
                class Till { List<«Shelf»> all; Shop.«Shelf» one; string s = "Shelf" + nameof(«Shelf»); void F() { «Shelf».Make(); } }
                """);
    }

    @Test
    void aCommonMemberNeedsAnEvidentReceiver() {
        check("""
                --- A.cs
                interface ICart { void ⟦Add⟧(int n); }
                class Cart : ICart { public void «Add»(int n) {} void F() { «Add»(1); this.«Add»(2); } }
                class Log { public void Add(int n) {} }
                class Till {
                    ICart cart;
                    void F(List<int> list, Log log) { var c = new Cart(); c.«Add»(1); cart?.«Add»(1); log.Add(1); list.‹Add›(1); }
                }
                """);
    }

    @Test
    void aPropertyIsAKeyInInitialisersAndPatterns() {
        check("""
                --- A.cs
                record Book(string ⟦Title⟧) { string Loud => $"{«Title»}!"; }
                class Film { public string Title { get; set; } }
                class Till {
                    void F(Book b, string Title) {
                        var c = new Book(«Title»: Title);
                        var d = b with { «Title» = Title };
                        var e = new Film { Title = c.«Title» };
                        if (b is Book { «Title»: "a" }) {}
                        var f = new { b.‹Title› };
                    }
                }
                """);
    }

    @Test
    void aParameterIsNamedByArguments() {
        check("""
                --- A.cs
                class A {
                    void Send(int ⟦port⟧) { Use(«port»); Run(port => port); }
                    void Other(int port) { Send(«port»: port); Other(port: 1); library.Connect(port: 1); }
                }
                """);
    }

    @Test
    void aLibrarysBaseClassMayHaveTheName() {
        check("""
                --- A.cs
                class ⟦Request⟧ { public static int Count; }
                class Home : Controller { «Request» last; int F() => ‹Request›.Count; }
                """);
    }
}
