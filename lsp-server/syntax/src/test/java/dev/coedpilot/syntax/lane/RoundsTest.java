package dev.coedpilot.syntax.lane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.history.History;
import dev.coedpilot.engine.symbols.Findings;
import dev.coedpilot.engine.symbols.Finished;
import dev.coedpilot.engine.symbols.KnownInput;
import dev.coedpilot.engine.symbols.KnownLane;
import dev.coedpilot.engine.symbols.diff.Notes;
import dev.coedpilot.engine.syntax.Call;
import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Fixer;
import dev.coedpilot.engine.syntax.Language;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Resolver;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Sources;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.syntax.python.Python;
import dev.coedpilot.syntax.testing.Fixture;
import dev.coedpilot.syntax.testing.Scenario;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** How the places of several changes are shown and finished together. */
class RoundsTest {
    @Test
    void thePlacesNearestToTheLatestEditComeFirst() {
        Findings findings =
                Scenario.of("""
                        --- a.py
                        import b
                        b.total()
                        --- b.py
                        def total():
                            pass
                        total()
                        x = 1
                        y = 2
                        total()
                        """).edit("b.py", "def total", "def amount").find();
        List<Edit> edits = History.EMPTY
                .with("b.py", Text.of("\n\n\n\ny = 1\n"), Text.of("\n\n\n\ny = 2\n"))
                .edits();

        assertThat(findings.nearestFirst(edits))
                .map(each -> each.place().path() + ":" + (each.place().range().start() + 1))
                .containsExactly("b.py:6", "b.py:3", "a.py:2");
        assertThat(findings.nearestFirst(List.of())).isEqualTo(findings.places());
    }

    @Test
    void aCompilersErrorThatNoRuleMendsIsLeftAtItsNewLine() {
        Finished finished = Scenario.of("""
                --- a.py
                def f(a):
                    pass

                f(
                    1,
                )
                globals()["f"](1)
                """)
                .edit("a.py", "(a)", "(a, b)")
                .value("b", "2")
                .error("a.py", 4, "Too few arguments for f")
                .error("a.py", 7, "Too few arguments for f")
                .writes("--- a.py\n+ 2,\n");

        assertThat(finished.left().places()).map(place -> place.place().range()).containsExactly(new LineRange(7, 8));
    }

    @Test
    void twoNamesThatBecameOneAreBothFollowed() {
        Scenario.of("""
                --- a.py
                class Disk:
                    def get(self):
                        return 1

                class Net:
                    def fetch(self):
                        return 2

                Disk().get()
                Net().fetch()
                """)
                .edit("a.py", "def get", "def read")
                .edit("a.py", "def fetch", "def read")
                .writes("--- a.py\n- Disk().get()\n- Net().fetch()\n+ Disk().read()\n+ Net().read()\n");
    }

    @Test
    void aTextThatWouldNotParseCostsOnlyItsOwnPlace() {
        Scenario.of("--- a.py\ndef f(a):\n    pass\n\nf(1)\nf(i for i in [])\nf(3)\n")
                .edit("a.py", "(a)", "(a, b)")
                .value("b", "2")
                .leavesUnresolved("a.py:5")
                .writes("--- a.py\n- f(1)\n+ f(1, 2)\n- f(3)\n+ f(3, 2)\n");
    }

    @Test
    void aLanguagesExceptionCostsOnlyItsChange() {
        String project = "--- a.py\ndef f(a):\n    pass\n\nf(1)\n--- b.py\nold = 1\nprint(old)\n";
        KnownInput input = new KnownInput(
                Fixture.snapshot(Fixture.files(project)),
                Fixture.snapshot(Fixture.files(project.replace("(a)", "()").replace("old =", "new ="))));

        Findings findings =
                new KnownLane(new Sources(List.of(new FailingOnCalls(new Python())))).find(input, Cancellation.NEVER);

        assertThat(findings.places()).map(place -> place.place().path()).containsExactly("b.py");
        assertThat(findings.notes()).singleElement().asString().contains("a.py", Notes.FAULT, "no calls");
    }

    private record FailingOnCalls(Language real) implements Language {
        @Override
        public Set<String> extensions() {
            return real.extensions();
        }

        @Override
        public Node parse(String path, String content) {
            return real.parse(path, content);
        }

        @Override
        public List<Declaration> declarations(SourceFile file) {
            return real.declarations(file);
        }

        @Override
        public boolean isImport(Node statement) {
            return real.isImport(statement);
        }

        @Override
        public Optional<Call> callAt(Node callee) {
            if (callee.hasText("f")) {
                throw new IllegalStateException("no calls");
            }
            return real.callAt(callee);
        }

        @Override
        public Resolver resolver(Codebase codebase) {
            return real.resolver(codebase);
        }

        @Override
        public Fixer fixer(Codebase before, Codebase now) {
            return real.fixer(before, now);
        }
    }
}
