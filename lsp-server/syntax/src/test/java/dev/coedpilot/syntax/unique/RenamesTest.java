package dev.coedpilot.syntax.unique;

import dev.coedpilot.syntax.testing.Scenario;
import org.junit.jupiter.api.Test;

class RenamesTest {
    private static final String RUST = """
            --- src/lib.rs
            pub struct Book {
                pub title: String,
            }
            pub fn make(title: String) -> Book {
                println!("{title}");
                Book { title }
            }
            --- src/till.rs
            use crate::{make, Book};
            fn show(book: &Book, film: Film) {
                println!("{} {}", book.title, film.title);
                make(String::new());
            }
            """;

    @Test
    void aRustField() {
        Scenario.of(RUST).edit("src/lib.rs", "pub title", "pub heading").writes("""
                --- src/lib.rs
                - Book { title }
                + Book { heading: title }
                --- src/till.rs
                - println!("{} {}", book.title, film.title);
                + println!("{} {}", book.heading, film.title);
                """);
    }

    @Test
    void aRustParameter() {
        Scenario.of(RUST).edit("src/lib.rs", "make(title", "make(text").writes("""
                --- src/lib.rs
                - println!("{title}");
                - Book { title }
                + println!("{text}");
                + Book { title: text }
                """);
    }

    @Test
    void aFinishedRenameAndANewParameterGiveNothing() {
        Scenario.of(RUST)
                .edit("src/lib.rs", "fn make(title: String", "fn create(title: String, pages: u8")
                .edit("src/till.rs", "{make,", "{create,")
                .edit("src/till.rs", "make(", "create(")
                .findsNothing();
    }

    @Test
    void aCFunctionFromItsPrototype() {
        Scenario.of("""
                --- sum.h
                int add(int a, int b);
                --- sum.c
                #include "sum.h"
                #define TWICE(x) add(x, x)
                int add(int a, int b) { return a + b; }
                int other(int add) { return add; }
                --- main.c
                #include "sum.h"
                int main(void) { return add(1, 2); }
                """).edit("sum.h", "add", "plus").writes("""
                --- main.c
                - int main(void) { return add(1, 2); }
                + int main(void) { return plus(1, 2); }
                --- sum.c
                - int add(int a, int b) { return a + b; }
                + int plus(int a, int b) { return a + b; }
                """);
    }

    @Test
    void aCppClassWithItsConstructors() {
        Scenario.of("""
                --- shelf.hpp
                class Shelf {
                public:
                    Shelf();
                    ~Shelf() {}
                };
                --- shelf.cpp
                #include "shelf.hpp"
                Shelf::Shelf() {}
                """).edit("shelf.hpp", "class Shelf", "class Rack").finishesAs("""
                --- shelf.hpp
                class Rack {
                public:
                    Rack();
                    ~Rack() {}
                };
                --- shelf.cpp
                #include "shelf.hpp"
                Rack::Rack() {}
                """);
    }

    @Test
    void aCSharpInterfacesMethod() {
        Scenario.of("""
                --- ICart.cs
                interface ICart { void Add(int n); }
                --- Cart.cs
                class Cart : ICart {
                    List<int> all;
                    public void Add(int n) => all.Add(n);
                    static void Fill(ICart cart) => cart.Add(1);
                }
                """).edit("ICart.cs", "Add", "Put").finishesAs("""
                --- Cart.cs
                class Cart : ICart {
                    List<int> all;
                    public void Put(int n) => all.Add(n);
                    static void Fill(ICart cart) => cart.Put(1);
                }
                """);
    }

    @Test
    void aKotlinPropertyThatAnotherFileHasOnlyInATemplate() {
        Scenario.of("""
                --- Book.kt
                class Book(val title: String)
                --- Show.kt
                fun Book.show() = "$title, a title"
                """).edit("Book.kt", "title", "heading").finishesAs("""
                --- Show.kt
                fun Book.show() = "$heading, a title"
                """);
    }
}
