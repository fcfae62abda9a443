package dev.coedpilot.syntax.ecmascript;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.syntax.Call;
import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Parameter;
import dev.coedpilot.engine.syntax.Resolver;
import dev.coedpilot.engine.syntax.Signature;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.syntax.Languages;
import dev.coedpilot.syntax.testing.Fixture;
import java.util.List;
import org.junit.jupiter.api.Test;

class EcmaScriptTest {
    private static SourceFile parse(String path, String content) {
        return Languages.sources().parse(path, Text.of(content)).orElseThrow();
    }

    private static Declaration declared(SourceFile file, String name) {
        return file.declarations().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void declarationsHaveKindsAndOwners() {
        SourceFile file = parse("a.ts", """
                import main, { plain, other as alias } from "./b";
                export class Box<T> { size = 1; constructor(private item: T) {} open(lid: Lid) { const { a, b: c } = lid; } }
                export const limits = { most: 3 };
                send({ strict: true });
                """);

        assertThat(file.declarations())
                .map(each -> each.kind() + " "
                        + each.owner().map(owner -> owner.name() + ".").orElse("") + each.name())
                .containsExactly(
                        "VARIABLE main",
                        "VARIABLE alias",
                        "TYPE Box",
                        "TYPE Box.T",
                        "FIELD Box.size",
                        "CONSTRUCTOR Box.constructor",
                        "PARAMETER constructor.item",
                        "FUNCTION Box.open",
                        "PARAMETER open.lid",
                        "VARIABLE open.a",
                        "VARIABLE open.c",
                        "VARIABLE limits",
                        "FIELD limits.most");
    }

    @Test
    void aSignatureLeavesOutThisAndKnowsWhatIsOptional() {
        SourceFile file =
                parse("a.ts", "const f = async function (this: A, a: B, b?: C, c = 1, ...d: E[]): Promise<F> {};");

        Signature signature = declared(file, "f").signature().orElseThrow();

        assertThat(file.content(signature.list())).isEqualTo("a: B, b?: C, c = 1, ...d: E[]");
        assertThat(signature.parameters()).map(Parameter::isRequired).containsExactly(true, false, false, false);
        assertThat(signature.results()).containsExactly("Promise<F>");
        assertThat(signature.isAsync()).isTrue();
    }

    @Test
    void overloadsAndAccessorsHaveNoSignature() {
        SourceFile file = parse("a.ts", "function f(a: A): A; function f(a: any) {} class C { set g(v) {} }");

        assertThat(file.declarations()).noneMatch(each -> each.signature().isPresent());
    }

    @Test
    void whatTheGrammarMisreadsIsReadRight() {
        SourceFile file = parse("a.ts", """
                export type * from "./b";
                interface Box<out T, in out U extends T = T> {}
                for (const key in other, last) {}
                const sum = 1 + box!.size;
                """);

        assertThat(file.errors()).isEmpty();
        assertThat(file.names("size").get(0).parent().orElseThrow().text()).isEqualTo("box!.size");
    }

    @Test
    void aCallKnowsItsSpreadArguments() {
        SourceFile file = parse("a.js", "a?.b(1, /* two */ ...rest);");

        assertThat(file.language().callAt(file.names("b").get(0)).orElseThrow().arguments())
                .map(Call.Argument::spread)
                .containsExactly(Call.Spread.NONE, Call.Spread.POSITIONS);
        assertThat(file.language().callAt(file.names("a").get(0))).isEmpty();
    }

    @Test
    void aTagsPartnerIsItsOwnClosingTag() {
        SourceFile file = parse("a.jsx", "x = <div><div>a</div></div>;");
        List<Node> tags = file.names("div");

        assertThat(file.language().partnerOf(tags.get(0))).contains(tags.get(3));
        assertThat(file.language().partnerOf(tags.get(2))).contains(tags.get(1));
    }

    @Test
    void noBeginningOfAFileMakesItThrow() {
        String content = """
                import a, { b as c } from "./a"; export * as n from "./a";
                export default class K<T> extends a.B<T> implements I { #p = 1; constructor(public q) { super(q); } }
                type M = { [P in keyof M]: M[P] } | M; const { d = 1, ...e } = f(<A b={c} />, { g() { return this.g; } });
                """;
        for (int end = 0; end < content.length(); end += 3) {
            Codebase codebase = Fixture.codebase("--- a.tsx\n" + content.substring(0, end));
            SourceFile file = codebase.file("a.tsx").orElseThrow();
            Resolver resolver = codebase.resolver(file.language());

            assertThat(file.declarations())
                    .allSatisfy(
                            each -> assertThat(resolver.usages(each).family()).doesNotContain(each));
        }
    }
}
