package dev.coedpilot.syntax.java;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Declaration.Trait;
import dev.coedpilot.engine.syntax.Parameter;
import dev.coedpilot.engine.syntax.Signature;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.testing.Fixture;
import org.junit.jupiter.api.Test;

class JavaLanguageTest {
    private static final String SHELF = """
            public record Shelf<T>(int width) {
                Shelf { int spare = 1, rows[]; }
                enum Side { LEFT { void turn() {} } }
                void fill(Object o) {
                    for (var box : all(x -> x)) {}
                    try (Reader in = open()) {} catch (A | B e) {}
                    if (o instanceof String s) {}
                }
            }
            """;

    private static SourceFile file(String code) {
        return Fixture.codebase("--- A.java\n" + code).file("A.java").orElseThrow();
    }

    @Test
    void declarationsHaveTheirOwnersAndTypes() {
        assertThat(file(SHELF).declarations())
                .map(each -> (each.kind() + " "
                                + each.owner().map(Declaration::name).orElse("") + "." + each.name() + " "
                                + each.type())
                        .strip())
                .containsExactly(
                        "TYPE .Shelf",
                        "CONSTRUCTOR Shelf.Shelf",
                        "TYPE Shelf.T",
                        "FIELD Shelf.width int",
                        "CONSTRUCTOR Shelf.Shelf",
                        "VARIABLE Shelf.spare int",
                        "VARIABLE Shelf.rows int[]",
                        "TYPE Shelf.Side",
                        "FIELD Side.LEFT",
                        "FUNCTION LEFT.turn",
                        "FUNCTION Shelf.fill",
                        "PARAMETER fill.o Object",
                        "VARIABLE fill.box",
                        "PARAMETER fill.x",
                        "VARIABLE fill.in Reader",
                        "VARIABLE fill.e A | B",
                        "VARIABLE fill.s String");
    }

    @Test
    void aSignatureLeavesOutTheReceiver() {
        SourceFile file = file("public interface A { @Override int[] f(A this, final int a[], String... b); }");

        Declaration method = file.declarations().get(1);
        Signature signature = method.signature().orElseThrow();

        assertThat(file.declarations().get(0).traits()).containsExactly(Trait.NAMES_FILE);
        assertThat(method.traits()).containsExactlyInAnyOrder(Trait.ABSTRACT, Trait.OVERRIDE);
        assertThat(file.content(signature.list())).isEqualTo("final int a[], String... b");
        assertThat(signature.parameters()).map(Parameter::type).containsExactly("int[]", "String...");
        assertThat(signature.results()).containsExactly("int[]");
    }

    @Test
    void aCallIsFoundByTheLastTokenOfItsCallee() {
        SourceFile file = file("enum E { ON(1); E() { this(2); a.b(3, 4); new c.D<F>(5); } }");

        assertThat(file.root().tokens().stream()
                        .flatMap(token -> file.language().callAt(token).stream()
                                .map(call -> token.text() + ":" + file.content(call.list()))))
                .containsExactly("ON:1", "this:2", "b:3, 4", "D:5");
    }

    @Test
    void codeThatBreaksOffAnywhereDeclaresOnlyNames() {
        for (int end = 1; end < SHELF.length(); end++) {
            assertThat(file(SHELF.substring(0, end)).declarations())
                    .allMatch(each -> each.name().matches("\\w+"));
        }
    }
}
