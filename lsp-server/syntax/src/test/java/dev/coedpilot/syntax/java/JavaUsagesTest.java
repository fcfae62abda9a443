package dev.coedpilot.syntax.java;

import static dev.coedpilot.syntax.testing.MarkedUsages.check;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Resolver;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.syntax.testing.Fixture;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class JavaUsagesTest {
    @Test
    void anOverloadIsToldFromTheOthersAndFromOtherTypesMethods() {
        check("""
                --- Oven.java
                /** See {@link #«heat»(int)} and {@link #heat(String)}; heat it first. */
                class Oven {
                    Oven ⟦heat⟧(int degrees) { return heat("high"); }
                    Oven heat(String level) { return «heat»(200); }
                }
                --- Cook.java
                class Cook {
                    int heat;
                    void heat(int n) {}
                    void bake(java.util.List<Oven> ovens) {
                        ovens.forEach(oven -> oven.«heat»(heat).heat("low"));
                        java.util.function.IntFunction<Oven> setter = ovens.get(0)::«heat»;
                        heat(1);
                    }
                }
                """);
    }

    @Test
    void theFamilyHasAnonymousClassesEnumBodiesAndInheritedImplementations() {
        Usages usages = check("""
                --- Sink.java
                interface Sink<T> { void «put»(T item); }
                --- Base.java
                class Base { public void «put»(String item) {} void put(int n) {} }
                --- Joined.java
                class Joined extends Base implements Sink<String> {}
                --- Kinds.java
                enum Kinds implements Sink<Long> { ONE { public void ⟦put⟧(Long item) {} } }
                --- Use.java
                class Use {
                    Sink<int[]> made = new Sink<>() { public void «put»(int[] item) {} };
                    void put(String item) { new Base().«put»(item); }
                }
                """);

        assertThat(usages.overridden()).map(each -> each.file().path()).containsExactly("Sink.java");
        assertThat(usages.isBoundByLibrary()).isFalse();
    }

    @Test
    void theJdkOrAMissingSupertypeBindsAName() {
        assertThat(check("--- A.java\nclass A implements Runnable { public void ⟦run⟧() {} }")
                        .isBoundByLibrary())
                .isTrue();
        assertThat(check("--- A.java\nclass A extends lib.Task { @Override void ⟦run⟧() {} }")
                        .isBoundByLibrary())
                .isTrue();
        assertThat(check("--- A.java\nclass A extends lib.Task { void ⟦run⟧() {} }")
                        .isBoundByLibrary())
                .isFalse();
    }

    @Test
    void missingLibrariesUnsettleOnlyWhatDependsOnThem() {
        check("""
                --- Oven.java
                class Oven {
                    Oven ⟦load⟧(lib.Tray tray) { return this; }
                    Oven load(int a, int b) { return this; }
                }
                --- Check.java
                import static lib.Checks.*;
                class Check {
                    void run(Oven oven, java.util.Optional<Oven> maybe) {
                        oven.«load»(tray()).«load»(tray()).load(one(), 2);
                        fails(() -> oven.«load»(null));
                        verify(maybe.map(each -> each.«load»(null)));
                        mock().‹load›(null);
                        each(oven2 -> oven2.‹load›(null));
                        java.util.Optional.of(oven).filter(unknown()).ifPresent(found -> found.«load»(null));
                        var made = tray();
                        oven.«load»(made);
                    }
                }
                """);
    }

    @Test
    void aClassLiteralOfAMissingTypeStillPicksItsOverload() {
        check("""
                --- Box.java
                class Box {
                    <T> T ⟦open⟧(Class<T> type) { return null; }
                    <T> T open(java.lang.reflect.Type type) { return null; }
                    lib.Gift gift = «open»(lib.Gift.class);
                }
                """);
    }

    @Test
    void anImportFromALibraryHidesANeighbourOfThatName() {
        check("""
                --- app/Log.java
                package app;
                class Log { void ⟦warn⟧() {} }
                --- app/User.java
                package app;
                import org.other.Log;
                class User { void f(Log log, app.Log own) { log.‹warn›(); own.«warn»(); } }
                """);
    }

    @Test
    void aTypeIsFoundWhateverItsFileIsCalledAndInTheNearestModule() {
        check("""
                --- one/src/misplaced/Other.java
                package app;
                class Other { String text = "class Fake {"; }
                class ⟦Tool⟧ { «Tool»() {} static class Part {} }
                --- one/test/app/User.java
                package app;
                import app.«Tool».Part;
                /** @see «Tool»#«Tool»() */
                class User<T extends «Tool»> { «Tool».Part[] parts; Object Tool = new app.«Tool»(), copy = Tool; }
                --- two/src/app/Tool.java
                package app;
                class Tool {}
                --- two/test/app/User.java
                package app;
                class User { Tool tool; }
                """);
    }

    @Test
    void aConstructorIsCalledInManyWays() {
        Usages usages = check("""
                --- Pan.java
                class Pan {
                    ⟦Pan⟧() {}
                    Pan(int size) { «this»(); }
                    static class «Wok» extends Pan {}
                    static class Pot extends Pan { «Pot»() {} Pot(int n) { «super»(); } Pot(long n) { super(1); } }
                    Object[] all = {new «Pan»(), new «Pan»() {}, new Pan(2)};
                    java.util.function.Supplier<Pan> maker = Pan::«new»;
                }
                """);

        assertThat(usages.uses())
                .filteredOn(use -> !use.isCall())
                .map(Use::role)
                .containsExactly(Use.Role.EXACT_REFERENCE);
        check("--- Size.java\nenum Size { «S»(1), «M»(2) {}, L; ⟦Size⟧(int n) {} Size() {} }");
        check(
                "--- Box.java\nclass Box<T> { ⟦Box⟧(T t) {} Box<String> b = new «Box»<>(\"\"), c = new «Box»<>(\"\") {}; }");
    }

    @Test
    void aComponentHasItsAccessorAndItsConstructorsParameter() {
        check("""
                --- Span.java
                /** @param «start» where */
                record Span(int ⟦start⟧, int end) {
                    Span { if («start» > end) { «start» = end; } }
                    Span(int start) { this(start, start); }
                    int size(Span other) { return other.«start»() - this.«start» + «start»; }
                    static java.util.function.ToIntFunction<Span> key = Span::«start»;
                }
                """);
        check("""
                --- Span.java
                record Span(int ⟦start⟧) {
                    Span(int «start») { this.«start» = «start»; }
                    public int «start»() { return «start»; }
                }
                """);
    }

    @Test
    void anImplicitConstructorNamesNothing() {
        check("--- Span.java\nimport lib.start.Thing;\n// The start.\nrecord Span(int ⟦start⟧) {}");
    }

    @Test
    void anEnumConstantIsUsedInCasesAndImports() {
        check("""
                --- a/Mode.java
                package a;
                public enum Mode { ⟦ON⟧, OFF }
                --- Use.java
                import static a.Mode.«ON»;
                class Use {
                    enum Light { ON }
                    int f(a.Mode mode, Light light) {
                        switch (light) { case ON: break; }
                        return switch (mode) { case «ON» -> («ON»).ordinal(); default -> a.Mode.«ON».ordinal(); };
                    }
                }
                """);
    }

    @Test
    void aLocalEndsWithItsScopeAndIsHiddenByAnInheritedField() {
        check("""
                --- A.java
                class A {
                    int size;
                    /** @param «size» the size */
                    void f(int ⟦size⟧) {
                        this.size = «size»;
                        size: for (;;) { size(«size»); break size; }
                        new A() { int g() { return size; } };
                        new Object() { int g() { return «size»; } };
                    }
                }
                """);
        check("""
                --- A.java
                class A {
                    String text;
                    int f(Object o) {
                        if (!(o instanceof String ⟦text⟧) || «text».isEmpty()) { return text.length(); }
                        return «text».length();
                    }
                }
                """);
    }

    @Test
    void aTypeParameterIsUsedInItsDocumentation() {
        check("""
                --- A.java
                class A<T> {
                    /** @param <«T»> any */
                    <⟦T⟧> «T»[] f(java.util.List<? extends «T»> all) { return («T»[]) null; }
                    T g;
                }
                """);
    }

    @Test
    void aLambdaIsAUseOfItsInterfacesMethodInAFileThatNamesNeither() {
        Usages usages = check("""
                --- Rule.java
                interface Rule { boolean ⟦allows⟧(String name); }
                --- Gate.java
                class Gate { void add(Rule rule) {} }
                --- Use.java
                class Use { void f(Gate gate) { gate.add(name «->» true); gate.add(String«::»isEmpty); Runnable r = () -> {}; } }
                """);

        assertThat(usages.uses()).allMatch(use -> use.renaming().isAlias() && use.role() == Use.Role.EXACT_REFERENCE);
    }

    @Test
    void onlyWhatNothingCouldSupplyIsDangling() {
        Codebase codebase = Fixture.codebase("""
                --- app/A.java
                package app;
                import static org.lib.Checks.check;
                import app.Gone;
                import org.lib.Base;
                class A {
                    void one(int n) { one(); one(1); check(); lost(); n = absent; new Gone(); new A(2); }
                    class B extends Base { void f() { inherited(field); } }
                }
                --- app/C.java
                package app;
                @lombok.Getter class C { int size; int f() { return getSize(); } }
                """);
        Function<String, List<String>> dangling = path -> {
            SourceFile file = codebase.file(path).orElseThrow();
            return file.root().tokens().stream()
                    .filter(token -> codebase.resolver(file.language()).isDangling(file, token.span()))
                    .map(Node::text)
                    .toList();
        };

        assertThat(dangling.apply("app/A.java")).containsExactly("Gone", "one", "lost", "absent", "Gone", "A");
        assertThat(dangling.apply("app/C.java")).isEmpty();
    }

    @Test
    void valuesAreThoseThatCanBeRead() {
        String members =
                "--- A.java\nclass A extends B { static int shared; final int own; %s }\nclass B { int base; private int hidden; }";

        assertThat(values(members, "void f(int p) { int blank, set; set = 1; int own = 2, late = HERE; }"))
                .containsExactly("own", "set", "p", "shared", "base");
        assertThat(values(members, "static void f(int p, int q) { Runnable r = () -> g(HERE); q++; }"))
                .containsExactly("p", "shared");
        assertThat(values(members, "A(int p) { super(HERE); }")).containsExactly("p", "shared");
        assertThat(values(members, "A() { g(HERE); own = 1; }")).containsExactly("shared", "base");
    }

    private static List<String> values(String project, String member) {
        Codebase codebase = Fixture.codebase(project.replace("%s", member));
        SourceFile file = codebase.file("A.java").orElseThrow();
        return codebase.resolver(file.language()).valuesAt(file, file.content().indexOf("HERE")).stream()
                .map(Resolver.Value::code)
                .toList();
    }
}
