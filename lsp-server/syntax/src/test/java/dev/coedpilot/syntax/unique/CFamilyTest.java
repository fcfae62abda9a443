package dev.coedpilot.syntax.unique;

import static dev.coedpilot.syntax.testing.MarkedUsages.check;

import org.junit.jupiter.api.Test;

class CFamilyTest {
    @Test
    void aPrototypeAndItsDefinitionAreAFamily() {
        check("""
                --- sum.h
                int «add»(int, int);
                #define TWICE(x) «add»(x, x) + strlen("add")
                #define APPLY(add) add(1)
                #define GLUE(x) x##‹add›
                --- sum.c
                #include "sum.h"
                int ⟦add⟧(int a, int b) { return a + b; }
                --- main.c
                #include "sum.h"
                struct ops { int (*add)(int); };
                int main(void) { struct ops o = { .add = 0 }; o.add(1); return «add»(1, 2); } /* add */
                --- apart.c
                #include <library.h>
                int f(void) { return ‹add›(1); }
                """);
    }

    @Test
    void aStaticFunctionStaysInItsFile() {
        check("""
                --- a.c
                static void «helper»(void);
                static void ⟦helper⟧(void) {}
                void a(void) { «helper»(); }
                --- b.c
                static void helper(void) {}
                void b(void) { helper(); }
                """);
    }

    @Test
    void definitionsInTwoFilesAreUnsettled() {
        check("""
                --- a.h
                void ‹open_port›(void);
                --- unix.c
                #include "a.h"
                void ⟦open_port⟧(void) {}
                --- windows.c
                void ‹open_port›(void) {}
                --- main.c
                #include "a.h"
                void f(void) { ‹open_port›(); }
                """);
    }

    @Test
    void aFieldFollowsTypedefsAndPointers() {
        check("""
                --- a.c
                typedef struct node { int ⟦size⟧; struct node *next; } Node;
                int f(Node *n, struct node all[], struct stat s, int size) {
                    Node m = { .«size» = size };
                    return n->next->«size» + all[0].«size» + m.«size» + s.‹size›;
                }
                """);
    }

    @Test
    void aTagIsNotItsTypedef() {
        check("""
                --- a.c
                typedef struct ⟦node⟧ { struct «node» *next; } node;
                node *f(struct «node» *a);
                """);
    }

    @Test
    void aMacrosBodyMayTakeALocal() {
        check("""
                --- a.c
                #define CHECK() if (‹status›) return
                void f(void) { int ⟦status⟧ = 0; CHECK(); { int status = 1; g(status); } g(«status»); }
                void h(int status) { g(status); }
                """);
    }

    @Test
    void aMacroIsFollowedIntoConditions() {
        check("""
                --- a.h
                #define ⟦LIMIT⟧ 3
                #define MORE («LIMIT» + 1)
                --- a.c
                #include "a.h"
                #if defined(«LIMIT») && «LIMIT» > 2
                int all[«LIMIT»];
                #endif
                """);
    }

    @Test
    void aClassIsNamedByItsConstructorsAndDestructor() {
        check("""
                --- shelf.hpp
                namespace shop {
                class «Shelf»;
                class ⟦Shelf⟧ { public: «Shelf»(); explicit «Shelf»(int n) {} ~«Shelf»(); void fill(«Shelf» &other); };
                }
                --- shelf.cpp
                #include "shelf.hpp"
                namespace shop {
                «Shelf»::«Shelf»() {}
                «Shelf»::~«Shelf»() {}
                }
                void shop::«Shelf»::fill(«Shelf» &other) { auto s = new «Shelf»(1); }
                std::vector<shop::«Shelf»> all;
                """);
    }

    @Test
    void aVirtualMethodGoesWithItsOverrides() {
        check("""
                --- a.cpp
                struct Shape { virtual int ⟦size⟧(int scale) const = 0; };
                struct Disc : Shape { int «size»(int) const override; int twice() { return «size»(2); } };
                int Disc::«size»(int by) const { return this->«size»(by); }
                struct Town { int size(int scale); };
                int f(Shape &s, Disc *d, Town t, std::string text) { return s.«size»(1) + d->«size»(1) + t.size(1) + text.‹size›(); }
                """);
    }

    @Test
    void overloadsAndOtherNamespacesAreUnsettled() {
        check("""
                --- a.cpp
                void ⟦sort⟧(int a) {}
                void sort(int a, int b) {}
                void f() { ‹sort›(1); std::‹sort›(1); }
                """);
    }

    @Test
    void anInitialiserNamesTheMemberAndThenTheParameter() {
        check("""
                --- a.cpp
                struct A { int ⟦count⟧; A(int count) : «count»(count) {} void f() { Guard g(«count»); } };
                """);
    }
}
