package dev.coedpilot.syntax.unique;

import static dev.coedpilot.syntax.testing.MarkedUsages.check;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.syntax.Usages;
import org.junit.jupiter.api.Test;

class RustTest {
    @Test
    void aFunctionIsFollowedThroughImportsPathsAndMacros() {
        check("""
                --- Cargo.toml
                [package]
                name = "my-shop"
                --- src/lib.rs
                pub mod cart;
                mod till;
                --- src/cart.rs
                /// Unlike [`«add»`], and add it does not.
                pub fn ⟦add⟧(a: u8) -> u8 { a }
                #[cfg(test)]
                mod tests {
                    use super::*;
                    fn adds() { assert_eq!(«add»(1), 1, "add"); }
                }
                --- src/till.rs
                use crate::cart::{self, «add»};
                fn ring(n: u8) { «add»(1); cart::«add»(2); crate::cart::«add»(3); n.add(1); }
                fn other(add: fn()) { add(); }
                --- tests/it.rs
                use my_shop::cart::«add» as plus;
                """);
    }

    @Test
    void aNameFromAnotherCrateIsUnsettled() {
        check("""
                --- src/a.rs
                pub fn ⟦load_ledger⟧() {}
                fn f() { «load_ledger»(); ledgers::‹load_ledger›(); }
                --- src/b.rs
                use ledgers::‹load_ledger›;
                fn g() { ‹load_ledger›(); }
                --- src/c.rs
                use ledgers::*;
                fn h() { ‹load_ledger›(); }
                """);
    }

    @Test
    void aCommonMemberNeedsAnEvidentReceiver() {
        check("""
                --- src/lib.rs
                struct Shelf { len: u8 }
                impl Shelf {
                    fn new() -> Self { Self { len: 0 } }
                    fn ⟦len⟧(&self) -> u8 { self.len }
                    fn twice(&self) -> u8 { self.«len»() + Self::«len»(self) }
                }
                fn f(a: &Shelf, v: Vec<u8>) {
                    let b = Shelf::new();
                    println!("{}", a.«len»() + b.«len»() + v.‹len›() + unknown().‹len›());
                }
                """);
    }

    @Test
    void aDistinctiveMemberNeedsNone() {
        check("""
                --- src/lib.rs
                struct Shelf;
                impl Shelf { fn ⟦count_books⟧(&self) {} }
                fn f(all: Vec<Shelf>) { all[0].«count_books»(); all.iter().map(Shelf::«count_books»); }
                """);
    }

    @Test
    void aLibrarysUseOfTheNameCastsDoubtOnUnknownReceivers() {
        check("""
                --- src/lib.rs
                use library::Catalog;
                struct Shelf;
                impl Shelf { fn ⟦count_books⟧(&self) { self.«count_books»() } }
                fn f(c: Catalog) { c.‹count_books›(); unknown().‹count_books›(); }
                """);
    }

    @Test
    void aTraitsMethodAndItsImplementationsAreAFamily() {
        check("""
                --- src/lib.rs
                trait Shape { fn ⟦area⟧(&self) -> u8; }
                struct Disc;
                struct Town;
                impl Shape for Disc { fn «area»(&self) -> u8 { 1 } }
                impl Town { fn area(&self) -> u8 { 2 } }
                fn f<S: Shape>(s: S, d: Disc, t: Town, any: &dyn Shape) {
                    s.«area»(); d.«area»(); t.area(); any.«area»(); unknown().‹area›();
                }
                """);
    }

    @Test
    void aLocalEndsWhereItIsShadowed() {
        check("""
                --- src/lib.rs
                fn f(⟦n⟧: u8) {
                    println!("{«n»} {«n»:?} {:«n»$} {{n}} n {}", 1, "{n}");
                    println!("{n}", n = «n»);
                    if let Some(n) = g(«n») { g(n); } else { g(«n»); }
                    for n in 0..«n» { g(n); }
                    match «n» { A(n) | B(n) if n > 1 => n, _ => «n» };
                    let h = |n| n;
                    assert!(all(|‹n›| ‹n› > 1));
                    let n = «n» + 1;
                    g(n);
                }
                fn other(n: u8) { g(n); }
                """);
    }

    @Test
    void theAlternativesOfAPatternBindOneName() {
        check("""
                --- src/lib.rs
                fn f() { match g() { A(⟦n⟧) | B(«n») => «n», C(n) => n } }
                """);
    }

    @Test
    void aVariantIsNotTheTypeOfItsName() {
        check("""
                --- src/lib.rs
                struct Call;
                enum Expr { ⟦Call⟧(Call) }
                impl Expr { fn f() -> Self { Call::new(); Self::«Call»(Call) } }
                fn g(e: Expr) { if let Expr::«Call»(_) = e {} }
                """);
    }

    @Test
    void aShorthandKeepsTheNameThatIsNotRenamed() {
        Usages field = check("""
                --- src/lib.rs
                struct Book { ⟦title⟧: u8 }
                fn f(title: u8, b: Book) {
                    let all = (Book { «title» }, vec![Book { «title» }], Book { «title»: title }, b.«title»);
                    let Book { «title» } = b;
                    let Book { ref ‹title› } = b;
                }
                """);
        Usages parameter = check("""
                --- src/lib.rs
                struct Book { title: u8 }
                fn f(⟦title⟧: u8) -> Book { Book { «title» } }
                """);

        assertThat(field.uses())
                .map(use -> use.renaming().suffix())
                .containsExactly(": title", ": title", "", "", ": title");
        assertThat(parameter.uses()).map(use -> use.renaming().prefix()).containsExactly("title: ");
    }

    @Test
    void aLibrarysTraitBindsItsMethods() {
        Usages usages = check("""
                --- src/lib.rs
                struct A;
                impl std::fmt::Display for A { fn ⟦fmt⟧(&self) {} }
                """);

        assertThat(usages.isBoundByLibrary()).isTrue();
    }
}
