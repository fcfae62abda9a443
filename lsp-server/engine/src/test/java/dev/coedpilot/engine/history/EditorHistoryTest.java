package dev.coedpilot.engine.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.syntax.Sources;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EditorHistoryTest {
    private final EditorHistory history = new EditorHistory(Sources.NONE);
    private final Map<String, Text> files = new HashMap<>();
    private Instant now = Instant.EPOCH;

    @Test
    void anEditKeepsItsIdWhileItGrowsAndCanBeForgotten() {
        type("A", "a\nb\nc", "x\nb\nc", "x\nb\ny");
        String id = history.edits().get(1).get(0).id();
        type("A", "x\nb\ny", "x\nmore\nb\ny");
        assertThat(history.edits().get(0).get(0).id()).isEqualTo(id);
        history.forget(id);
        assertThat(edits()).containsExactly("c > y");
        type("A", "x\nmore\nb\ny", "z\nmore\nb\ny");
        assertThat(edits()).containsExactly("x > z", "c > y");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "import b\nimport a\nsay(\"hi\")\nkeep\nload(x, y)\nkeep\nend = [1, 2]",
                "import a\nimport b\nsay('hi');\nkeep\nload(\n  x,\n  y,\n);\nkeep\nend = [1, 2];",
                "import a\nimport b\n  say('hi')\n  keep\n  load(x, y)\n  keep\n  end = [1, 2]"
            })
    void aFormatterRunIsNoEditAndLeavesTheUsersOwn(String formatted) {
        String text = "import a\nimport b\nsay('hi')\nkeep\nfetch(x, y)\nkeep\nend = [1, 2]";
        type("A", text, text.replace("fetch", "load"), formatted);
        assertThat(edits())
                .singleElement()
                .asString()
                .startsWith("fetch(x, y) > ")
                .contains("load(")
                .doesNotContain("keep");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"f(a * b)|f(a / b)", "f(a)|f(a,)", "x.size|x.size()", "f|f(", "f()|// f()"})
    void theSameSmallChangeAtTwoCaretsIsNoFormatterRun(String before, String after) {
        type("A", before + "\nkeep\n" + before, after + "\nkeep\n" + after);
        assertThat(edits()).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                "2 # x = a + b * c; # x = (a + b) * c;",
                "2 # x = a - (b - c); # x = a - b - c;",
                "2 # if (!a && b) # if (!(a && b))",
                "2 # x = a & b == c; # x = (a & b) == c;",
                "2 # x = a == (b or c) # x = a == b or c",
                "2 # x = *p.next; # x = (*p).next;",
                "0 # x = a + b; # x = (a + b);",
                "0 # return (a + b); # return a + b;",
                "0 # x = (a) * b; # x = a * b;",
                "0 # map(x => x + 1) # map((x) => (x + 1))"
            })
    void withoutAParserBracketsAreAnEditIfTheyStandBetweenOperators(int edits, String before, String after) {
        type("A", before + "\nkeep\n" + before, after + "\nkeep\n" + after);
        assertThat(edits()).hasSize(edits);
    }

    @Test
    void commentingLinesOutIsAnEditButWrappingACommentIsNot() {
        type("A", "# set\n# up the pools\nconnect()\nwarm()", "# set up\n# the\n# pools\nconnect()\nwarm()");
        assertThat(edits()).isEmpty();
        type("A", "# set up\n# the\n# pools\nconnect()\nwarm()", "# set up\n# the\n# pools\n# connect()\n# warm()");
        assertThat(edits()).hasSize(1);
    }

    @Test
    void aHugeReplacementKeepsOnlySomeOfItsHunks() {
        String text = IntStream.range(0, 500)
                .mapToObj(line -> "old" + line + "\nkeep" + line + "\n")
                .collect(Collectors.joining());
        type("A", text, text.replace("old", "new"));
        assertThat(edits()).hasSize(200);
    }

    @Test
    void aChangeFromOutsideMovesTheEditsThatItSparesAndEndsTheOthers() {
        type("A", "a\n1\nb\n2\nc", "x\n1\nb\n2\nc", "x\n1\nb\n2\ny");
        outside("A", "pulled\n1\nnew\nb\n2\ny");
        assertThat(input().edits()).extracting(Edit::place).containsExactly("A:6");
        type("A", "pulled\n1\nnew\nb\n2\ny", "pulled\n1\nnew\nb\n2\nc");
        assertThat(edits()).isEmpty();
    }

    @Property(seed = "1", tries = 300)
    void whateverHappensEveryEditShowsLinesThatAreInTheFile(@ForAll long seed) {
        Random random = new Random(seed);
        EditorHistory own = new EditorHistory(Sources.NONE);
        List<String> lines = List.of("a", "b", " a", "c;", "c", "", "}", "f(x)");
        Text text = Text.EMPTY;
        for (int step = 0; step < 25; step++) {
            Text next = text;
            do {
                int start = random.nextInt(next.size() + 1);
                next = next.replace(
                        next.clamp(start, start + random.nextInt(3)),
                        random.ints(random.nextInt(4), 0, lines.size())
                                .mapToObj(lines::get)
                                .toList());
            } while (random.nextInt(3) == 0);
            if (random.nextInt(4) == 0) {
                own.changedOutside("A", next);
            } else {
                own.typed(new FileChange("A", text, next), Instant.ofEpochSecond(step));
            }
            text = next;
            if (random.nextInt(8) == 0) {
                own.edits().stream()
                        .findFirst()
                        .ifPresent(edit -> own.forget(edit.get(0).id()));
            }
            for (Edit edit : own.input(new Snapshot(Map.of("A", text)), "").edits()) {
                assertThat(text.lines(edit.range())).isEqualTo(edit.change().after());
            }
        }
    }

    @Test
    void aRefactoringIsOneEditAndPushesNoEarlierOneOut() {
        type("Own", "mine", "my own");
        now = now.plusSeconds(1);
        for (int file = 0; file < 60; file++) {
            change("F" + file, "fetch()", "load()");
        }
        assertThat(history.edits()).extracting(List::size).containsExactly(60, 1);
        assertThat(input().recentEdits()).extracting(Edit::path).contains("Own");
        assertThat(input().editedRanges("F0")).hasSize(1);
        history.forget(history.edits().get(0).get(0).id());
        assertThat(edits()).containsExactly("mine > my own");
    }

    @Test
    void typingInManyFilesIsManyEditsHoweverFast() {
        for (String path : List.of("A", "B", "C", "D")) {
            change(path, "fetch", "");
            change(path, "", "g");
            change(path, "g", "go");
        }
        assertThat(history.edits()).hasSize(4);
    }

    @Test
    void keepsOnlyTheLatestEdits() {
        String text = "old\nkeep\n".repeat(250);
        for (int edit = 0; edit < 250; edit++) {
            type("A", text, text.replaceFirst("old", "v" + edit));
            text = text.replaceFirst("old", "v" + edit);
        }
        assertThat(edits()).hasSize(200).startsWith("old > v249").endsWith("old > v50");
    }

    @Test
    void renamingSomethingInTheUsersNewCodeIsAnEditThatReopensItsUses() {
        String added = "top\ndef f(count):\n  log()\n  return count\n  pass\nend";
        type("A", "top\nend", added.replace("  pass\n", ""), added.replace("pass", "p"), added);
        type("A", added, added.replace("(count)", "(coun)"), added.replace("(count)", "(total)"));
        assertThat(edits()).contains("def f(count): > def f(total):");
        assertThat(openLines("A")).containsExactly(0, 3, 5);
        assertThat(history.edits()).hasSize(1);
    }

    @Test
    void aSecondRenameReopensThePlacesOfTheFirst() {
        type("A", "def fetch():", "def load():");
        type("B", "fetch()\nother\nfetch_all()", "load()\nother\nfetch_all()", "load()\nother\nload_all()");
        assertThat(openLines("B")).containsExactly(1);
        type("A", "def load():", "def read():");
        assertThat(edits()).contains("def load(): > def read():", "def fetch(): > def read():");
        assertThat(openLines("B")).containsExactly(0, 1);
    }

    @Test
    void aChangedDeclarationReopensANewCallButNotOneThatWasChangedAhead() {
        type("B", "x\nparse(a)\ny\nz", "x\nparse(a, strict)\ny\nz", "x\nparse(a, strict)\ny\nparse(b)\nz");
        type("A", "def parse(text):", "def parse(text, strict):");
        assertThat(openLines("B")).containsExactly(0, 2, 3, 4);
    }

    @Test
    void theLineBeingTypedIsBarredEvenInANewFile() {
        type("A", "", "one\ntw", "one\ntwo");
        assertThat(openLines("A")).containsExactly(0);
    }

    /** Each state comes a second after the one before. */
    private void type(String path, String... states) {
        for (int state = 1; state < states.length; state++) {
            now = now.plusSeconds(1);
            change(path, states[state - 1], states[state]);
        }
    }

    private void change(String path, String before, String after) {
        files.put(path, Text.of(after));
        history.typed(new FileChange(path, Text.of(before), Text.of(after)), now);
    }

    private void outside(String path, String text) {
        files.put(path, Text.of(text));
        history.changedOutside(path, Text.of(text));
    }

    private PredictionInput input() {
        history.follow(new Snapshot(files), List.of());
        return history.input(new Snapshot(files), "");
    }

    private List<String> edits() {
        return input().edits().stream()
                .map(edit -> String.join("|", edit.change().before()) + " > "
                        + String.join("|", edit.change().after()))
                .toList();
    }

    private List<Integer> openLines(String path) {
        PredictionInput input = input();
        return IntStream.range(0, files.get(path).size())
                .filter(line -> input.isOpenToChange(new Place(path, new LineRange(line, line + 1))))
                .boxed()
                .toList();
    }
}
