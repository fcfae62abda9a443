package dev.coedpilot.syntax.go;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.syntax.Call;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Parameter;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.text.Text;
import java.util.List;
import org.junit.jupiter.api.Test;

class GoTest {
    private static final String SOURCE = """
            package shop
            import str "strings"
            type Cart[T any] struct { items, saved []T; Base }
            type Priced interface { Price(tax int) int }
            func (c *Cart[T]) Add(a, b int, rest ...T) (n int, err error) {
                x, err := pick[T](a)
                x, y := pick[int, T](b, rest...)
                each := func(item T) {}
                return
            }
            """;

    private static SourceFile parse(String source) {
        return new SourceFile("a.go", new Go(), Text.of(source));
    }

    @Test
    void declaresEachNameOnceAfterItsOwner() {
        assertThat(parse(SOURCE).declarations())
                .map(each -> each.owner().map(owner -> owner.name() + ".").orElse("") + each.name())
                .containsExactly(("str Cart Cart.T Cart.items Cart.saved Priced Priced.Price Price.tax Add Add.c Add.T "
                                + "Add.a Add.b Add.rest Add.n Add.err Add.x Add.y Add.each each.item")
                        .split(" ", -1));
    }

    @Test
    void groupedParametersHaveTextsOfTheirOwn() {
        Declaration add = parse(SOURCE).functionAround(SOURCE.indexOf("return")).orElseThrow();

        assertThat(add.qualifier()).isEqualTo("Cart");
        assertThat(add.signature().orElseThrow().parameters())
                .map(Parameter::text)
                .containsExactly("a int", "b int", "rest ...T");
        assertThat(add.signature().orElseThrow().results()).containsExactly("int", "error");
    }

    @Test
    void callsMayHaveTypeArgumentsAndSpreads() {
        SourceFile file = parse(SOURCE);
        List<Call> calls = file.names("pick").stream()
                .map(name -> file.language().callAt(name).orElseThrow())
                .toList();

        assertThat(calls).map(call -> file.content(call.list())).containsExactly("a", "b, rest...");
        assertThat(calls.get(1).arguments())
                .map(Call.Argument::spread)
                .containsExactly(Call.Spread.NONE, Call.Spread.POSITIONS);
    }

    @Test
    void brokenCodeHasDeclarationsToo() {
        for (int cut = 0; cut < SOURCE.length(); cut += 3) {
            SourceFile file = parse(SOURCE.substring(0, cut) + SOURCE.substring(Math.min(cut + 7, SOURCE.length())));

            assertThat(file.declarations())
                    .isNotEmpty()
                    .noneMatch(each -> each.name().isEmpty());
        }
    }
}
