package dev.coedpilot.server.lsp;

import static dev.coedpilot.server.lsp.Connection.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which earlier texts the known lane compares the files with, as the user works on. */
class BaselinesTest extends ServedShop {
    private static final String RENAMED = "`count_items` was renamed to `tally`";

    @Test
    void aFunctionThatWasJustWrittenIsFollowedWhenItIsRenamed() {
        start();
        editor.setText("stock.py", STOCK + "\n\ndef label(box):\n    return box\n\n\nlabel(1)\n");
        assertThat(known()).isEmpty();

        editor.retype("stock.py", "label", "tag");

        assertThat(known()).containsExactly("stock.py:13");
    }

    @Test
    void soItIsBesideAChangeThatIsUnfinished() {
        writeCallers(1, "count_items(one)");
        start();
        rename();
        editor.open("notes.py", "");
        editor.setText("notes.py", "def label(box):\n    return box\n\n\nlabel(1)\n");
        round();

        editor.retype("notes.py", "label", "tag");

        assertThat(known()).containsExactlyInAnyOrder("use0.py:5", "notes.py:5");
    }

    @Test
    void aSyntaxErrorIsWaitedOut() {
        writeCallers(1, "count_items(one)");
        start();
        editor.retype("stock.py", "count_items(shelf):", "tally(shelf");
        assertThat(known()).isEmpty();
        editor.retype("stock.py", "read", "measure");
        assertThat(known()).isEmpty();

        assertThat(server.result("coedpilot/changes", json("{}")).at("/notes/0").asText())
                .startsWith("stock.py has a syntax error");

        editor.retype("stock.py", "(shelf\n", "(shelf):\n");

        assertThat(known()).containsExactly("use0.py:5");
        assertThat(server.received("window/showMessage")).isEmpty();
        assertThat(server.received("window/logMessage")).isEmpty();
    }

    @Test
    void aNameMayBeEmptyOrEqualAnotherWhileItIsTyped() {
        writeCallers(1, "count_items(one)");
        start();
        for (String name : List.of("", "w", "weigh", "weigh_all")) {
            editor.setText("stock.py", STOCK.replace("count_items", name));
            round();
        }

        finishAll();

        assertThat(editor.buffer("use0.py")).isEqualTo(caller("weigh_all(one)"));
    }

    @Test
    void aCallThatWasReorderedByHandIsNotFlaggedAgain() {
        writeCallers(2, "weigh(one, two)");
        start();
        editor.retype("stock.py", "box, scale", "scale, box");
        round();
        editor.open("use0.py");
        editor.retype("use0.py", "weigh(one, two)", "weigh(two, one)");
        round();
        editor.retype("stock.py", "len", "sum");
        assertThat(known()).containsExactly("use1.py:5");

        finishAll();
        assertThat(known()).isEmpty();
        editor.retype("stock.py", "sum", "len");
        assertThat(known()).isEmpty();
    }

    @Test
    void norIsOneThatAnotherProgramReordered() {
        writeCallers(2, "weigh(one, two)");
        start();
        editor.retype("stock.py", "box, scale", "scale, box");
        round();

        folder.write("use0.py", caller("weigh(two, one)")).write("added.py", caller("weigh(two, one)"));

        assertThat(known()).containsExactly("use1.py:5");
    }

    @Test
    void norIsItWhileAnotherChangeHoldsTheDeclarationsFileBack() {
        writeCallers(1, "count_items(one)");
        folder.write("api.py", "from stock import weigh as gauge\n");
        folder.write("app.py", "from api import gauge\n\ngauge(1, 2)\n");
        start();
        rename();
        editor.retype("stock.py", "box, scale", "scale, box");
        editor.open("app.py");
        editor.retype("app.py", "1, 2", "2, 1");
        round();

        editor.retype("stock.py", "len", "sum");

        assertThat(known()).containsExactly("use0.py:5");
    }

    @Test
    void undoingTheFinishBringsTheChangeBack() {
        writeCallers(1, "count_items(one)");
        start();
        rename();
        round();
        finishAll();
        round();
        editor.retype("stock.py", "read", "measure");
        round();

        editor.setText("use0.py", caller("count_items(one)"));

        assertThat(known()).containsExactly("use0.py:5");
        assertThat(summaries()).containsExactly(RENAMED);
        assertThat(changes().at("/0/id").asText()).isEqualTo("X1");
    }

    @Test
    void undoingOnlyTheDeclarationIsAChangeOfItsOwn() {
        writeCallers(1, "count_items(one)");
        start();
        rename();
        round();
        finishAll();
        round();

        editor.setText("stock.py", STOCK);

        assertThat(summaries()).containsExactly("`tally` was renamed to `count_items`");
    }

    @Test
    void aFunctionThatIsCutAndThenPastedElsewhereHasMoved() {
        String function = STOCK.substring(0, STOCK.indexOf("def weigh"));
        folder.write("use0.py", "from stock import count_items\n\ncount_items([])\n")
                .write("sums.py", "ZERO = 0\n");
        start();
        editor.setText("stock.py", STOCK.replace(function, ""));
        round();
        assertThat(summaries()).containsExactly("`count_items` was deleted");

        editor.open("sums.py");
        editor.setText("sums.py", function + "ZERO = 0\n");

        assertThat(summaries()).containsExactly("`count_items` was moved to sums.py");
        finishAll();
        assertThat(editor.buffer("use0.py")).startsWith("from sums import count_items\n");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFileThatTheEditorMovedIsFollowed(boolean isScannedFirst) throws IOException {
        folder.write("use0.py", "from stock import count_items\n\ncount_items([])\n");
        editor.initialize("{}", "{automatic: false}");
        editor.edits();
        Files.move(root.resolve("stock.py"), root.resolve("store.py"));
        if (isScannedFirst) {
            assertThat(changes()).isEmpty();
        }

        server.send(
                "workspace/didRenameFiles",
                json("{files: [{oldUri: ?, newUri: ?}]}", editor.uri("stock.py"), editor.uri("store.py")));

        assertThat(summaries()).containsExactly("stock.py was moved to store.py");
        finishAll();
        assertThat(editor.buffer("use0.py")).startsWith("from store import count_items\n");
        assertThat(known()).isEmpty();
    }

    @Test
    void aDeletedFileCountsOnlyIfTheEditorDeletedIt() throws IOException {
        folder.write("use0.py", "from stock import count_items\n");
        editor.initialize("{}", "{automatic: false}");
        editor.edits();
        Files.delete(root.resolve("stock.py"));
        assertThat(changes()).isEmpty();

        server.send("workspace/didDeleteFiles", json("{files: [{uri: ?}]}", editor.uri("stock.py")));

        assertThat(known()).containsExactly("use0.py:1");
    }

    @Test
    void uncommittedChangesCountAndWhatTheyAddIsFollowedToo() {
        writeCallers(1, "count_items(one)");
        folder.commit();
        folder.write("stock.py", STOCK.replace("count_items", "tally"))
                .write("notes.py", "def label(box):\n    return box\n\n\nlabel(1)\n");
        start();
        editor.open("notes.py");
        editor.retype("notes.py", "label", "tag");
        assertThat(known()).containsExactlyInAnyOrder("use0.py:5", "notes.py:5");

        editor.save("notes.py");
        folder.commit();
        assertThat(known()).isEmpty();
    }

    @Test
    void aChangeOutlastsHundredsOfLaterEdits() {
        writeCallers(1, "count_items(one)");
        String table = IntStream.range(0, 300)
                .mapToObj(row -> "A" + row + " = 0\n# " + row + "\n")
                .collect(Collectors.joining());
        folder.write("stock.py", STOCK + table);
        start();
        rename();
        editor.setText("stock.py", editor.buffer("stock.py").replace("= 0", "= 1"));

        assertThat(known()).containsExactly("use0.py:5");
    }

    @Test
    void aFormatterAndAPullLeaveTheChangeButAreNoneThemselves() {
        writeCallers(1, "count_items(one)");
        folder.write("scales.py", caller("weigh(one, two)"));
        start();
        rename();
        editor.setText("stock.py", editor.buffer("stock.py").replace("(", "( "));
        editor.save("stock.py");
        editor.close("stock.py");
        editor.edits();
        folder.write("stock.py", folder.read("stock.py").replace("weigh", "gauge"));

        assertThat(summaries()).containsExactly(RENAMED);
    }

    @Test
    void forgettingAnEditForgetsItsChangeAloneAndResettingAll() {
        writeCallers(1, "count_items(one)");
        folder.write("scales.py", caller("weigh(one, two)"));
        start();
        rename();
        editor.retype("stock.py", "weigh", "gauge");
        assertThat(changes()).hasSize(2);

        server.result(
                "coedpilot/forget",
                json("{id: ?}", server.result("coedpilot/edits", json("{}")).at("/edits/0/id")));
        assertThat(summaries()).containsExactly(RENAMED);
        server.result("coedpilot/reset", json("{}"));
        assertThat(known()).isEmpty();
    }

    @Test
    void aFinishedRenameStillKeepsGuessesFromItsNamesakes() {
        writeCallers(3, "count_items(one)");
        folder.write("other.py", "def count_items(x):\n    return x\n\n\nlimit = count_items(1)\n");
        start();
        rename();
        round();
        finishAll();
        round();
        editor.open("other.py");
        editor.setText("other.py", "import os\n" + editor.buffer("other.py"));

        JsonNode guesses = server.result("coedpilot/locations", json("{}")).get("locations");
        assertThat(guesses)
                .isNotEmpty()
                .noneMatch(guess -> guess.get("uri").asText().endsWith("other.py")
                        && guess.get("kind").asText().equals("replace")
                        && Set.of(1, 5).contains(guess.at("/range/start/line").asInt()));
    }
}
