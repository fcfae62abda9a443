package dev.coedpilot.syntax.unique;

import static dev.coedpilot.syntax.testing.MarkedUsages.check;

import org.junit.jupiter.api.Test;

class KotlinTest {
    @Test
    void aFunctionIsFollowedThroughImports() {
        check("""
                --- a.kt
                package shop
                /** See [«total»]. */
                fun ⟦total⟧(n: Int) = n
                fun f() = «total»(1) + listOf(1).map(::«total»).size
                --- b.kt
                package till
                import shop.«total»
                fun g(total: Int) = total + shop.«total»(2)
                fun h() = "total ${«total»(1)}"
                """);
    }

    @Test
    void anImportFromALibraryIsUnsettled() {
        check("""
                --- a.kt
                package shop
                fun ⟦loadLedger⟧() {}
                --- b.kt
                package shop
                import library.‹loadLedger›
                fun f() = ‹loadLedger›()
                """);
    }

    @Test
    void aPropertyIsNamedInTemplatesAndArguments() {
        check("""
                --- a.kt
                data class Book(val ⟦title⟧: String) {
                    fun show() = "by$«title» title"
                    fun same(title: String) = this.«title» == title
                }
                --- b.kt
                fun Book.loud() = "$«title»!"
                --- c.kt
                fun f(window: JFrame) {
                    val b = Book(«title» = "a")
                    b.copy(«title» = b.«title»)
                    window.‹title›
                    window.apply { ‹title› }
                }
                """);
    }

    @Test
    void aConstructorsParameterIsNotItsProperty() {
        check("""
                --- a.kt
                class A(⟦name⟧: String) : B(«name») {
                    val name = «name».trim()
                    init { check(«name») }
                    fun f() = name
                }
                val a = A(«name» = "a")
                """);
    }

    @Test
    void anInterfacesMethodGoesWithItsOverrides() {
        check("""
                --- a.kt
                interface Shape {
                    fun ⟦area⟧(): Int
                }
                class Disc : Shape {
                    override fun «area»() = 1
                }
                class Town {
                    fun area() = 2
                }
                val none = object : Shape {
                    override fun «area»() = 0
                }
                fun f(s: Shape, t: Town) = s.«area»() + Disc().«area»() + t.area()
                """);
    }

    @Test
    void aLocalStaysInItsScope() {
        check("""
                --- a.kt
                fun f(all: List<Int>) {
                    val ⟦n⟧ = 1
                    for (n in 0..«n») { g(n) }
                    all.map { n -> n }
                    all.map { "$«n»" }
                }
                fun g(n: Int) = n
                """);
    }
}
