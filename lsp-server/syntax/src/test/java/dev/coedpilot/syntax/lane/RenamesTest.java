package dev.coedpilot.syntax.lane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.history.Namesakes;
import dev.coedpilot.engine.symbols.Findings;
import dev.coedpilot.engine.symbols.KnownChange;
import dev.coedpilot.engine.text.FileLine;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.syntax.testing.Scenario;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** What the lane makes of a rename, whatever the language. */
class RenamesTest {
    private static final String SHOP = """
            --- prices.py
            def net(gross):
                return gross / 1.2
            --- cart.py
            from prices import net

            def total(items):
                return sum(net(item) for item in items)
            --- fishing.py
            def net(mesh):
                return mesh * 2

            catch = net(3)
            """;

    private static final String FOLLOWED = """
            --- cart.py
            - from prices import net
            + from prices import untaxed
            - return sum(net(item) for item in items)
            + return sum(untaxed(item) for item in items)
            """;

    private static Scenario renamed() {
        return Scenario.of(SHOP).edit("prices.py", "def net", "def untaxed");
    }

    @Test
    void everyUseIsFoundHoweverManyThereAre() {
        Findings findings = Scenario.of(
                        "--- a.py\ndef net(gross):\n    return gross\n" + "print(net(1))\n".repeat(1500))
                .edit("a.py", "def net", "def untaxed")
                .find();

        assertThat(findings.changes()).map(KnownChange::summary).containsExactly("`net` was renamed to `untaxed`");
        assertThat(findings.places())
                .hasSize(1500)
                .allSatisfy(
                        place -> assertThat(place.fix().orElseThrow().lines()).containsExactly("print(untaxed(1))"));
    }

    @Test
    void otherEditsAndNewCodeDoNotHideIt() {
        renamed()
                .edit("prices.py", "1.2", "1.19\n\ndef twice(gross):\n    return 2 * net(gross)")
                .edit("cart.py", "items)\n", "items if item)\n")
                .write("--- bill.py\nimport prices\ndue = prices.net(5)\n")
                .writes("""
                        --- bill.py
                        - due = prices.net(5)
                        + due = prices.untaxed(5)
                        --- cart.py
                        - from prices import net
                        + from prices import untaxed
                        - return sum(net(item) for item in items if item)
                        + return sum(untaxed(item) for item in items if item)
                        --- prices.py
                        - return 2 * net(gross)
                        + return 2 * untaxed(gross)
                        """);
    }

    @Test
    void aHalfFinishedOneKeepsItsKeyAndTheRestOfItsPlaces() {
        Findings halfway =
                renamed().edit("cart.py", "import net", "import untaxed").find();

        assertThat(halfway.changes())
                .map(KnownChange::key)
                .containsExactly(renamed().find().changes().get(0).key());
        assertThat(halfway.places()).map(place -> place.place().range()).containsExactly(new LineRange(3, 4));
    }

    @Test
    void theNamesakesOfAFinishedOneStayRefuted() {
        Findings findings = renamed()
                .edit("cart.py", "import net", "import untaxed")
                .edit("cart.py", "net(", "untaxed(")
                .find();

        assertThat(findings.changes()).isEmpty();
        assertThat(findings.namesakes())
                .containsExactly(new Namesakes(
                        "net", Set.of(new FileLine("fishing.py", 0), new FileLine("fishing.py", 3)), false));
    }

    @Test
    void theKeywordOfAnotherMethodIsANamesakeEvenOnAnUnknownReceiver() {
        Findings findings =
                Scenario.of("""
                        --- a.py
                        def wrap(text, width=70):
                            return text

                        def show(panel, wrapper):
                            panel.resize(width=3)
                            wrapper(width=4)
                        """).edit("a.py", "width=70", "columns=70").find();

        assertThat(findings.namesakes()).flatMap(Namesakes::lines).containsExactly(new FileLine("a.py", 4));
    }

    @Test
    void itMayBeginAtAUse() {
        Scenario.of(SHOP).edit("cart.py", "net(item)", "untaxed(item)").writes("""
                --- cart.py
                - from prices import net
                + from prices import untaxed
                --- prices.py
                - def net(gross):
                + def untaxed(gross):
                """);
    }

    @Test
    void aUseOfSomethingElseIsNoRename() {
        Scenario.of(SHOP).edit("cart.py", "net(item)", "abs(item)").findsNothing();
        Scenario.of(SHOP).edit("cart.py", "net(item)", "discounted(item, 5)").findsNothing();
        Scenario.of(SHOP)
                .edit("cart.py", "net(item)", "rounded(item)")
                .write("--- money.py\ndef rounded(x):\n    return x\n")
                .findsNothing();
    }

    @Test
    void aDescriptionMayAskForIt() {
        Scenario.of(SHOP).described("Rename `prices.net` to `untaxed`.").writes(FOLLOWED + """
                --- prices.py
                - def net(gross):
                + def untaxed(gross):
                """);
        renamed().described("rename net to untaxed").writes(FOLLOWED);
    }

    @Test
    void aDescriptionThatIsNotClearRenamesNothing() {
        Findings ambiguous =
                Scenario.of(SHOP).described("rename net to untaxed").find();

        assertThat(ambiguous.places()).isEmpty();
        assertThat(ambiguous.notes()).singleElement().asString().contains("fishing.py:1", "prices.py:1");
        Scenario.of(SHOP).described("rename total to something clearer").findsNothing();
        Scenario.of(SHOP).described("do not rename total to amount").findsNothing();
    }

    @Test
    void aNameThatIsTakenOrReservedIsNotWritten() {
        assertThat(Scenario.of(SHOP)
                        .described("rename fishing.net to catch")
                        .writes("")
                        .found()
                        .notes())
                .containsExactly("`net` cannot be renamed to `catch`, as that name is taken.");
        Scenario.of(SHOP).described("rename prices.net to lambda").writes("");
    }

    @Test
    void aUseThatTheNewNameWouldBindElsewhereIsLeftToTheUser() {
        Scenario.of("""
                        --- a.py
                        rate = 3

                        def plain():
                            return rate

                        def scaled(factor):
                            return rate * factor
                        """)
                .edit("a.py", "rate = 3", "factor = 3")
                .leavesUnresolved("a.py:7")
                .writes("--- a.py\n- return rate\n+ return factor\n");
    }

    @Test
    void anOldNameThatIsKeptForItsCallersNeedsNothing() {
        renamed()
                .edit("prices.py", "1.2\n", "1.2\n\ndef net(gross):\n    return untaxed(gross)\n")
                .findsNothing();
        renamed().edit("prices.py", "1.2\n", "1.2\n\nnet = untaxed\n").findsNothing();
        renamed()
                .edit("prices.py", "1.2\n", "1.2\n\ndef __getattr__(name):\n    return untaxed\n")
                .findsNothing();
    }

    @Test
    void aVariableThatWasSplitInTwoIsNotJoinedAgain() {
        String rebound = "--- a.py\ndef f(db):\n    rows = db.all()\n    rows = sorted(rows)\n    return rows\n";

        Scenario.of(rebound)
                .edit("a.py", "rows = db", "found = db")
                .edit("a.py", "(rows)", "(found)")
                .findsNothing();
        Scenario.of(rebound)
                .edit("a.py", "rows = db", "found = db")
                .writes("--- a.py\n- rows = sorted(rows)\n- return rows\n+ found = sorted(found)\n+ return found\n");
    }

    @Test
    void somethingElseInADeclarationsPlaceIsNotItsNewName() {
        Scenario.of(SHOP)
                .write("--- prices.py\ndef currency(code, table):\n    return table[code]\n")
                .leavesUnresolved("cart.py:1", "cart.py:4")
                .writes("");
    }

    @Test
    void aHeaderThatIsHalfTypedIsWaitedOutButOtherErrorsAreNot() {
        Scenario halfTyped = Scenario.of(SHOP).edit("prices.py", "def net(gross)", "def untaxed(gross");

        halfTyped.findsNothing();
        assertThat(halfTyped.find().notes()).singleElement().asString().startsWith("prices.py has a syntax error");
        renamed()
                .edit("prices.py", "1.2\n", "1.2\n\ndef later():\n    return 1 +* )\n")
                .writes(FOLLOWED);
    }

    @Test
    void usesInAFileThatIsNeverChangedAreCounted() {
        Scenario scenario = renamed().readOnly("cart.py");

        assertThat(scenario.writes("").found().changes())
                .map(KnownChange::readOnlyUses)
                .containsExactly(new TreeMap<>(Map.of("cart.py", 2)));
        scenario.findsNothing();
    }

    @Test
    void aCompilersErrorSettlesAUseOrAddsOne() {
        String untyped = """
                --- a.py
                class Door:
                    def open(self):
                        return 1

                def enter(thing):
                    thing.open()
                    getattr(thing, "op" + "en")()
                    print(1 + "")
                """;

        Scenario.of(untyped).edit("a.py", "def open", "def unlock").findsNothing();
        Scenario.of(untyped)
                .edit("a.py", "def open", "def unlock")
                .error("a.py", 6, "\"Door\" has no attribute \"open\"")
                .error("a.py", 7, "\"Door\" has no attribute \"open\"")
                .error("a.py", 8, "Unsupported operand types")
                .leavesUnresolved("a.py:7")
                .writes("--- a.py\n- thing.open()\n+ thing.unlock()\n");
    }
}
