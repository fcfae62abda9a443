package dev.coedpilot.syntax.lane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.symbols.Findings;
import dev.coedpilot.engine.symbols.KnownPlace;
import dev.coedpilot.syntax.testing.Scenario;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Edits that look like a broken change and are none, and the reverse. */
class OrdinaryWorkTest {
    private static final String GO_MODULE = "--- go.mod\nmodule example.test/mill\n";

    @Test
    void aCommonJsExportIsFollowedAlsoWhereItsModuleUsesIt() {
        Scenario.of("""
                        --- grain.js
                        exports.weigh = function (sack) { return sack.kilos; };
                        exports.total = (sacks) => sacks.map((sack) => exports.weigh(sack));
                        --- mill.js
                        const { weigh } = require('./grain');
                        weigh({ kilos: 3 });
                        """).edit("grain.js", "exports.weigh =", "exports.mass =").writes("""
                        --- grain.js
                        - exports.total = (sacks) => sacks.map((sack) => exports.weigh(sack));
                        + exports.total = (sacks) => sacks.map((sack) => exports.mass(sack));
                        --- mill.js
                        - const { weigh } = require('./grain');
                        - weigh({ kilos: 3 });
                        + const { mass } = require('./grain');
                        + mass({ kilos: 3 });
                        """);
    }

    @Test
    void aConstantWhoseValueSpellsItsOldNameIsRenamed() {
        Scenario.of("--- a.ts\nenum Mode {\n  FAST = 'FAST',\n  SLOW = 'SLOW',\n}\nconst mode = Mode.FAST;\n")
                .edit("a.ts", "FAST =", "QUICK =")
                .writes("--- a.ts\n- const mode = Mode.FAST;\n+ const mode = Mode.QUICK;\n");
    }

    @Test
    void aRenameMayBeginAtAReceiverUnlessThatLooksLikeALibrary() {
        String project = "--- a.py\ndef f(db):\n    rows = db.all()\n    return rows.count()\n";

        Scenario.of(project)
                .edit("a.py", "rows.", "open_orders.")
                .writes("--- a.py\n- rows = db.all()\n+ open_orders = db.all()\n");
        Scenario.of(project).edit("a.py", "rows.", "itertools.").findsNothing();
    }

    @Test
    void aDeclarationThatAnErrorSwallowsIsNotDeleted() {
        Scenario.of("--- a.py\ndef grind(sack):\n    return sack\n\nx = = 1\n--- b.py\nfrom a import grind\n")
                .edit("a.py", "= = 1", "= 1")
                .edit("a.py", "def grind(sack):", "deff grind(sack):")
                .findsNothing();
    }

    @Test
    void anAbsentLibrarysErrorIsNotTheDoingOfANewResult() {
        Scenario changed = Scenario.of("""
                        --- Mill.java
                        import static org.example.Checks.*;

                        class Mill {
                            int load() { return 0; }
                            void check() {
                                assertSame(0, load());
                            }
                        }
                        """).edit("Mill.java", "int load", "long load");

        changed.edit("Mill.java", "(0, load())", "(0L, load())").findsNothing();
        changed.edit("Mill.java", "check() {", "check() {\nassertLater(1L, load());")
                .findsNothing();
    }

    @Test
    void whatMayBeAUseIsNamed() {
        Findings findings = Scenario.of("""
                        --- a.py
                        class Door:
                            def open(self): pass
                        def enter(thing):
                            thing.open()
                        """).described("rename open to unlock").find();

        assertThat(findings.notes()).containsExactly("`open` is left where it may be something else: a.py:4.");
    }

    @Test
    void aFunctionThatALocalHadHiddenMayBeCalledAgain() {
        Scenario.of(GO_MODULE + """
                        --- mill.go
                        package mill

                        func trace(depth int) string { return "" }

                        func report() {
                            trace := trace(3)
                            println(trace)
                        }
                        """)
                .edit("mill.go", "trace := trace(3)", "const depth = 3")
                .edit("mill.go", "println(trace)", "println(trace(depth))")
                .findsNothing();
    }

    @Test
    void aTypeThatStillMatchesLeavesTheFamilyAlone() {
        String generic = """
                --- Sink.java
                interface Sink<T> { void put(T value); }
                --- Bin.java
                class Bin implements Sink<Object> { public void put(Object value) {} }
                --- Bag.java
                class Bag implements Sink<Long> { public void put(Long value) {} }
                """;

        Scenario.of(generic)
                .edit("Bin.java", "<Object>", "<String>")
                .edit("Bin.java", "(Object", "(String")
                .findsNothing();
        Scenario.of(generic).edit("Sink.java", "(T value", "(T[] value").leavesUnresolved("Bag.java:1", "Bin.java:1");
    }

    @Test
    void noParameterIsPassedOnThroughWhatOthersCall() {
        List<Scenario> scenarios = List.of(
                Scenario.of(GO_MODULE + """
                                --- mill_test.go
                                package mill

                                type Mill struct{}

                                func grind() {}
                                func TestGrind(t *T) { grind() }
                                func (m Mill) String() string { grind(); return "" }
                                func run() { grind() }
                                """).edit("mill_test.go", "func grind()", "func grind(fine bool)"),
                Scenario.of("""
                                --- Mill.java
                                class Mill {
                                    void grind() {}
                                    @Test void grinds() { grind(); }
                                    @Override public String toString() { grind(); return ""; }
                                    void run() { grind(); }
                                }
                                """).edit("Mill.java", "void grind()", "void grind(boolean fine)"),
                Scenario.of("""
                                --- test_mill.py
                                def grind(): pass
                                def test_grind(): grind()
                                class Mill:
                                    def __len__(self): grind()
                                def run(): grind()
                                """).edit("test_mill.py", "def grind()", "def grind(fine)"));

        assertThat(scenarios)
                .allSatisfy(scenario -> assertThat(scenario.find().places())
                        .hasSize(3)
                        .flatMap(KnownPlace::offers)
                        .map(KnownPlace.Offer::title)
                        .containsExactly("Pass `fine` on through `run`"));
    }
}
