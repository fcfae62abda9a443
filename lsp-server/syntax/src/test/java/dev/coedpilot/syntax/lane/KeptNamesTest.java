package dev.coedpilot.syntax.lane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.symbols.Findings;
import dev.coedpilot.engine.symbols.Finished;
import dev.coedpilot.syntax.testing.Scenario;
import org.junit.jupiter.api.Test;

/** Code that still works after a change is left alone. */
class KeptNamesTest {
    @Test
    void anOldNameThatIsAssignedTheNewOneLivesOn() {
        Scenario.of("""
                        --- a.py
                        try:
                            import fast
                        except ImportError:
                            Reader = None
                        else:
                            class Reader:
                                def read(self):
                                    return fast.read()
                        --- b.py
                        from a import Reader
                        Reader()
                        """)
                .edit("a.py", "class Reader", "class FastReader")
                .edit("a.py", "fast.read()\n", "fast.read()\n    Reader = FastReader\n")
                .findsNothing();
    }

    @Test
    void aNewParameterTakesOverTheNameThatARenameFreed() {
        Scenario.of("""
                        --- a.py
                        import sys
                        out = sys.stdout

                        def show(text):
                            out.write(text)

                        def flush():
                            out.flush()
                        """)
                .edit("a.py", "out = sys", "default_out = sys")
                .edit("a.py", "show(text)", "show(text, out=default_out)")
                .writes("--- a.py\n- out.flush()\n+ default_out.flush()\n");
    }

    @Test
    void aParameterThatGaveWayToAnotherAndAnOptionalOneKeepsItsArguments() {
        Scenario.of(
                        "--- a.py\ndef mark(item, key: tuple | str):\n    pass\n--- b.py\nfrom a import mark\nmark(1, 'new')\n")
                .edit("a.py", "key: tuple | str", "tag: str, many: bool = False")
                .findsNothing();
    }

    @Test
    void aVariableThatGaveItsNameBackToAFunctionCanCallIt() {
        Scenario.of("""
                        --- lists.ts
                        export function isList(value: unknown) { return Array.isArray(value); }
                        --- a.ts
                        export function size(value: unknown) {
                            const isList = Array.isArray(value);
                            return isList ? 2 : 1;
                        }
                        """)
                .edit("a.ts", "export function", "import { isList } from './lists';\nexport function")
                .edit("a.ts", "isList = Array.isArray(", "isMany = isList(")
                .edit("a.ts", "isList ?", "isMany ?")
                .findsNothing();
    }

    @Test
    void aFileThatIsTooLargeToParseIsNamedAndHoldsUpNoOther() {
        Findings findings = Scenario.of("--- a.py\ndef total():\n    pass\n--- b.py\nfrom a import total\n--- data.py\n"
                        + "total()\n".repeat(150_000))
                .edit("a.py", "total", "grand_total")
                .find();

        assertThat(findings.places()).map(place -> place.place().path()).containsExactly("b.py");
        assertThat(findings.notes()).anyMatch(note -> note.startsWith("data.py is too large"));
    }

    @Test
    void aConflictIsNoPlace() {
        Finished finished = Scenario.of("""
                        --- a.py
                        def total():
                            return 1
                        --- b.py
                        import a
                        a.total()
                        """ + "<".repeat(7) + " ours\nx = a.total()\n" + "=".repeat(7)
                        + "\ny = a.total()\n" + ">".repeat(7) + " theirs\n")
                .edit("a.py", "total", "grand_total")
                .writes("--- b.py\n- a.total()\n+ a.grand_total()\n");

        assertThat(finished.left().notes()).anyMatch(note -> note.contains("conflict in b.py"));
    }

    @Test
    void aModulesHookKeepsOnlyTheNamesThatItAnswersFor() {
        String hook =
                "--- a.py\ndef echo():\n    pass\n\ndef __getattr__(name):\n    if %s:\n        return globals()[f'_{name}']\n    raise AttributeError(name)\n--- b.py\nfrom a import echo\n";

        Scenario.of(hook.formatted("name in {'old', 'older'}"))
                .edit("a.py", "echo", "emit")
                .finishesAs("--- b.py\nfrom a import emit\n");
        Findings open = Scenario.of(hook.formatted("name in OLD"))
                .edit("a.py", "echo", "emit")
                .find();
        assertThat(open.places()).isEmpty();
        assertThat(open.notes()).anyMatch(note -> note.contains("at run time"));
    }
}
