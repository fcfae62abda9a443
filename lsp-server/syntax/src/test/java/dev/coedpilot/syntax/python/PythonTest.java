package dev.coedpilot.syntax.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Declaration.Trait;
import dev.coedpilot.engine.syntax.Parameter;
import dev.coedpilot.engine.syntax.Parameter.Passing;
import dev.coedpilot.engine.syntax.Signature;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.testing.Fixture;
import org.junit.jupiter.api.Test;

class PythonTest {
    private static final String SHOP = """
            import os.path as paths, sys
            from .stock import count as count
            LIMIT = 3
            LIMIT = 4
            class Cart(Base):
                def clear(self):
                    self.items = [item for item in ()]
                def __init__(self, owner):
                    self.items, self.total = [], 0
                @property
                def total(self): ...
                @abstractmethod
                async def pay(self, a, /, b: int = 1, *, c, **rest) -> tuple[int, str]:
                    global paid
                    with a as (first, second):
                        paid = (size := 1)
            """;

    private static SourceFile file(String content) {
        return Fixture.codebase("--- a.py\n" + content).file("a.py").orElseThrow();
    }

    private static Declaration named(SourceFile file, String name) {
        return file.declarations().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void definitionsAndFirstBindingsDeclare() {
        assertThat(file(SHOP).declarations())
                .filteredOn(each -> each.kind() != Declaration.Kind.PARAMETER)
                .map(each -> each.kind() + " "
                        + each.owner().map(owner -> owner.name() + ".").orElse("") + each.name())
                .containsExactly(
                        "VARIABLE paths",
                        "VARIABLE LIMIT",
                        "TYPE Cart",
                        "FUNCTION Cart.clear",
                        "VARIABLE clear.item",
                        "CONSTRUCTOR Cart.__init__",
                        "FIELD Cart.items",
                        "FIELD Cart.total",
                        "FUNCTION Cart.pay",
                        "VARIABLE pay.first",
                        "VARIABLE pay.second",
                        "VARIABLE paid",
                        "VARIABLE pay.size");
    }

    @Test
    void aSignatureStartsAfterTheReceiver() {
        SourceFile file = file(SHOP);
        Declaration pay = named(file, "pay");
        Signature signature = pay.signature().orElseThrow();

        assertThat(file.content(signature.list())).isEqualTo(", a, /, b: int = 1, *, c, **rest");
        assertThat(signature.parameters())
                .map(Parameter::passing)
                .containsExactly(
                        Passing.POSITION,
                        Passing.SEPARATOR,
                        Passing.POSITION_OR_KEYWORD,
                        Passing.SEPARATOR,
                        Passing.KEYWORD,
                        Passing.KEYWORD_REST);
        assertThat(signature.parameters())
                .filteredOn(Parameter::isRequired)
                .map(Parameter::name)
                .containsExactly("a", "c");
        assertThat(signature.results()).containsExactly("int", "str");
        assertThat(signature.isAsync()).isTrue();
        assertThat(pay.traits()).containsExactly(Trait.ABSTRACT);
    }

    @Test
    void returnsThatAgreeOnATupleAreItsResults() {
        SourceFile file = file("""
                def pair(a):
                    if a:
                        return (1, 2)
                    return 3, 4
                def mixed(a):
                    if a:
                        return a
                    return 3, 4
                """);

        assertThat(named(file, "pair").signature().orElseThrow().results()).hasSize(2);
        assertThat(named(file, "mixed").signature().orElseThrow().results()).isEmpty();
    }

    @Test
    void aCallHasKeywordsAndSpreads() {
        SourceFile file = file("a.send(1, *more, to=2, **rest)\n");

        assertThat(file.language()
                        .callAt(file.names("send").get(0))
                        .orElseThrow()
                        .arguments())
                .map(each -> each.keyword() + " " + file.content(each.value()) + " " + each.spread())
                .containsExactly(" 1 NONE", " more POSITIONS", "to 2 NONE", " rest KEYWORDS");
        assertThat(file.language().callAt(file.names("a").get(0))).isEmpty();
    }

    @Test
    void everyPrefixOfAFileHasDeclarationsInOrder() {
        for (int end = 0; end < SHOP.length(); end++) {
            assertThat(file(SHOP.substring(0, end)).declarations())
                    .map(each -> each.nameNode().start())
                    .isSorted();
        }
    }
}
