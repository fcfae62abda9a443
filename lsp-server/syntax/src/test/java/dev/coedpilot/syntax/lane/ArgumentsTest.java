package dev.coedpilot.syntax.lane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.symbols.Findings;
import dev.coedpilot.engine.symbols.KnownChange;
import dev.coedpilot.engine.symbols.KnownPlace;
import dev.coedpilot.syntax.testing.Scenario;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the lane makes of the arguments of a call whose function has other parameters. */
class ArgumentsTest {
    private static Scenario python(String before, String after, String calls) {
        return Scenario.of("--- a.py\ndef f(" + before + "):\n    pass\n--- b.py\nfrom a import f\n" + calls + "\n")
                .edit("a.py", "(" + before + ")", "(" + after + ")");
    }

    private static Scenario typeScript(String before, String after, String calls) {
        return Scenario.of("--- a.ts\nexport function f(" + before + "): any {}\n--- b.ts\nimport { f } from './a';\n"
                        + calls + "\n")
                .edit("a.ts", "(" + before + ")", "(" + after + ")");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a: any, b: any | a: any         | f(1, i++);                    | would go has a side effect
            a: any, b: any | a: any         | f(1, queue.pop());            | would go has a side effect
            a: any, b: any | b: any         | f(n.getAndIncrement(), 2);    | would go has a side effect
            a: any, b: any | b: any, a: any | f(s.readInt(), s.readText()); | in another order
            a: any, b: any | a: any         | f(1, { id: q.pop() });        | would go has a side effect
            a: any, b: any | b: any, a: any | f(i++, i);                    | in another order
            """)
    void aSideEffectIsLostOrMovedOnlyByChoice(String before, String after, String call, String reason) {
        assertThat(typeScript(before, after, call).find().places())
                .singleElement()
                .satisfies(place -> {
                    assertThat(place.fix()).isEmpty();
                    assertThat(place.reason()).endsWith(reason);
                    assertThat(place.offers()).hasSize(1);
                });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a, b | a    | f(q.pop(), 2)              | f(q.pop())
            a, b | a    | f(1, q.has_next())         | f(1)
            a, b | a    | f(1, lambda: q.pop())      | f(1)
            a, b | a    | f(1, 'q.pop()' + q.next)   | f(1)
            a, b | b, a | f(q.pop(), 2)              | f(2, q.pop())
            """)
    void whatOnlyLooksLikeALostSideEffectIsWritten(String before, String after, String call, String expected) {
        becomes(python(before, after, call), expected);
    }

    @Test
    void aJavaScriptCallThatLeftOutAnArgumentIsFlaggedWhenItsOthersMove() {
        Scenario.of(
                        "--- a.ts\nexport function copy(base: any, deep: boolean) {}\n--- b.js\nimport { copy } from './a';\ncopy([1]);\n")
                .edit("a.ts", "base: any, deep: boolean", "deep: boolean, base: any")
                .leavesUnresolved("b.js:2");
    }

    private static void becomes(Scenario scenario, String calls) {
        scenario.finishesAs("--- b.py\nfrom a import f\n" + calls + "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a, b        | b, a           | f(1 < int(2), '(,') | f('(,', 1 < int(2))
            a, b        | b, a           | f(f(1, 2), 3)       | f(3, f(2, 1))
            a, b        | b, a           | f(1, b=2)           | f(b=2, a=1)
            a, b, c     | c, a           | f(1, 2, 3)          | f(3, 1)
            a, b, c     | a, c           | f(1, c=3, b=2)      | f(1, c=3)
            a           | ''             | f(1)                | f()
            ''          | n              | f()                 | f(9)
            a, b        | a, n, b        | f(1, 2)             | f(1, 9, 2)
            a, b        | n, b, a        | f(1, 2)             | f(9, 2, 1)
            a           | a, n           | f(a=1)              | f(a=1, n=9)
            a           | a, *, n        | f(1)                | f(1, n=9)
            a, b=0      | a, c=0, b=0    | f(1, 2)             | f(1, b=2)
            a, b        | a, *, b        | f(1, 2)             | f(1, b=2)
            a, b        | a, b, /        | f(1, b=2)           | f(1, 2)
            a, n=0      | a, n           | f(1)                | f(1, 9)
            a           | a, n=0         | f(1)                | f(1, 9)
            a, *rest    | *rest          | f(1, 2, *[3])       | f(2, *[3])
            a, b, **kw  | b, **kw        | f(1, 2, z=3, **{})  | f(2, z=3, **{})
            a, b        | z, b, n        | f(a=1, b=2)         | f(z=1, b=2, n=9)
            """)
    void argumentsFollowTheirParameters(String before, String after, String call, String expected) {
        becomes(python(before, after, call).value("n", "9"), expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a        | a, b=0      | f(1)
            a, b=0   | a           | f(1)
            a, b     | b, a        | f(b=1, a=2)
            a, b     | b, a        | f(1, 1)
            a, b     | b, a        | f(*[1, 2])
            a        | a, b        | f(1, **{})
            a, **kw  | a, b, **kw  | f(1, b=2)
            a, b, **kw | a, **kw   | f(1, b=2)
            *all     | first, *all | f(1, 2)
            a: int   | a: float    | f(1)
            a, b     | b, a        | a = b = 0; f(b, a)
            """)
    void aCallThatStillFitsOrMayIsLeftAlone(String before, String after, String call) {
        python(before, after, call).findsNothing();
    }

    @Test
    void swappedCallsAreNotSwappedBackEvenWhereTheyMirrorEachOther() {
        becomes(python("a, b", "b, a", "f(1, 2)\nf(2, 1)"), "f(2, 1)\nf(1, 2)");
    }

    @Test
    void aCallThatWasEditedIsJudgedByWhatItPasses() {
        becomes(
                python("a, b", "b, a", "f(10, 'x')\nf(20, 'y')")
                        .edit("b.py", "10", "10 + 1")
                        .edit("b.py", "20, 'y'", "'y', 20 + 1"),
                "f('x', 10 + 1)\nf('y', 20 + 1)");
    }

    @Test
    void aRenameInsideAMovedArgumentGoesAlongInOneFix() {
        Findings findings = python("a, b", "b, a", "x = 1\nf(x, [x, 2])")
                .edit("b.py", "x = 1", "y = 1")
                .find();

        assertThat(findings.places()).singleElement().satisfies(place -> {
            assertThat(place.changeKeys()).hasSize(2);
            assertThat(place.fix().orElseThrow().lines()).containsExactly("f([y, 2], y)");
        });
        assertThat(findings.changes())
                .map(change -> change.fix().files().get(0).change().after().line(2))
                .containsExactly("f(y, [y, 2])", "f([x, 2], x)");
    }

    @Test
    void aCallOfSeveralLinesKeepsItsLayoutAndItsComments() {
        String call = "f(\n    1,  # one\n    2,  # two\n)";

        becomes(python("a, b", "b", call), "f(\n    2,  # two\n)");
        becomes(python("a, b", "a", call), "f(\n    1,  # one\n)");
        becomes(python("a, b", "a, b, n", call).value("n", "9"), "f(\n    1,  # one\n    2,  # two\n    9,\n)");
        becomes(python("a, b", "n, a, b", call).value("n", "9"), "f(\n    9,\n    1,  # one\n    2,  # two\n)");
        becomes(python("a, b", "b, a", call), "f(\n    2,  # two\n    1,  # one\n)");
        becomes(python("a, b", "a", "f(1,  # one\n  2)"), "f(1  # one\n  )");
    }

    @Test
    void aLabelMovesWithItsArgument() {
        typeScript("a: number, b: boolean", "b: boolean, a: number", "f(1, /* b= */ true);")
                .writes("--- b.ts\n- f(1, /* b= */ true);\n+ f(/* b= */ true, 1);\n");
    }

    @Test
    void withoutKeywordsAnOptionalParameterIsSkippedExplicitly() {
        typeScript("a: number, c?: number", "a: number, b?: string, c?: number", "f(1);\nf(1, 2);")
                .writes("--- b.ts\n- f(1, 2);\n+ f(1, undefined, 2);\n");
    }

    @Test
    void aNewArgumentIsAValueInScopeWhoseNameAndTypeFit() {
        typeScript("", "port: number", "function g(port: number) { f(); }\nfunction h(port: string) { f(); }")
                .leavesUnresolved("b.ts:3")
                .writes("--- b.ts\n- function g(port: number) { f(); }\n+ function g(port: number) { f(port); }\n");
    }

    @Test
    void orElseWhatTheUserPassedElsewhereIfThatIsOneThingAndInScope() {
        String calls = "f(1)\nf(2)\nf(3)";

        becomes(python("a", "a, n", calls).edit("b.py", "(1)", "(1, True)"), "f(1, True)\nf(2, True)\nf(3, True)");
        python("a", "a, n", calls)
                .edit("b.py", "(1)", "(1, True)")
                .edit("b.py", "(2)", "(2, False)")
                .leavesUnresolved("b.py:4");
        python("a", "a, n", "def g(mine):\n    f(1)\nf(2)")
                .edit("b.py", "(1)", "(1, mine)")
                .leavesUnresolved("b.py:4");
    }

    @Test
    void aValueThatIsNotInScopeOrDoesNotParseIsNotWritten() {
        python("a", "a, n", "f(1)")
                .value("n", "nowhere")
                .leavesUnresolved("b.py:2")
                .writes("");
        python("a", "a, n", "f(1)").value("n", "1 +").leavesUnresolved("b.py:2").writes("");
        python("a", "a, n", "f(1)")
                .value("n", "1, 2")
                .leavesUnresolved("b.py:2")
                .writes("");
    }

    @Test
    void withoutAValueTheParameterCanBePassedOnAndThenRipples() {
        Scenario scenario = python("a", "a, strict", "def g(x, y=0):\n    f(x)\ng(1, 2)");
        Findings findings = scenario.find();

        assertThat(findings.changes()).map(KnownChange::needs).containsExactly(List.of("strict"));
        KnownPlace place = findings.places().get(0);
        assertThat(place.reason()).isEqualTo("Calls `f`, which needs a value for `strict`");
        assertThat(place.offers()).map(KnownPlace.Offer::title).containsExactly("Pass `strict` on through `g`");
        String passedOn =
                place.offers().get(0).changes().files().get(0).change().after().content();
        becomes(
                scenario.write("--- b.py\n" + passedOn).value("strict", "True"),
                "def g(x, strict, y=0):\n    f(x, strict)\ng(1, True, 2)");
    }

    @Test
    void aRemovedParameterThatTheBodyStillUsesIsFlaggedThere() {
        Scenario.of("--- a.py\ndef f(a, b):\n    return a + b\nf(1, 2)\n")
                .edit("a.py", "a, b", "a")
                .leavesUnresolved("a.py:2");
    }

    @Test
    void aCallIsNotTakenForAnotherWhereOneWentAndOneCame() {
        python("a, b", "b, a", "f(7, 8)\nf(1, 2)")
                .edit("b.py", "f(7, 8)\nf(1, 2)", "f(1, 2)\nf(6, 5)")
                .writes("--- b.py\n- f(1, 2)\n+ f(2, 1)\n");
        python("a, b", "b, a", "def one(x, y):\n    return f(x, y)\ndef two(x, y):\n    return f(y, x)")
                .write(
                        "--- b.py\nfrom a import f\ndef one(x, y):\n    return 0\ndef two(x, y):\n    return f(x, y)\ndef three(x, y):\n    return f(y, x)\n")
                .findsNothing();
    }
}
