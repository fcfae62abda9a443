package dev.coedpilot.server.lsp;

import static dev.coedpilot.server.Library.CATALOG;
import static dev.coedpilot.server.Library.LOANS;
import static dev.coedpilot.server.Library.NEW_NAME;
import static dev.coedpilot.server.Library.OLD_NAME;
import static dev.coedpilot.server.Library.renamed;
import static dev.coedpilot.server.lsp.Connection.json;
import static dev.coedpilot.server.lsp.Editor.lines;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the server takes for the user's edits, and for how long. */
class PriorEditsTest extends ServedLibrary {
    @BeforeEach
    void guess() {
        leaveAllToGuessing();
    }

    @Test
    void typingPastingUndoAndRedoInSeveralFiles() {
        renameTheFunction("{}");
        editor.open("loans.py");
        editor.apply("loans.py", lines(1, 1), "import os\nimport sys\n");
        assertThat(editor.edits()).containsExactly(" > import os\nimport sys", RENAME);
        editor.setText("catalog.py", CATALOG);
        assertThat(editor.edits()).containsExactly(" > import os\nimport sys");
        editor.setText("catalog.py", renamed(CATALOG));
        assertThat(editor.edits()).containsExactly(RENAME, " > import os\nimport sys");
    }

    @Test
    void undoingBackToTheSavedTextIsNoReload() {
        renameTheFunction("{}");
        editor.save("catalog.py");
        editor.retype("catalog.py", "load", "read");
        editor.setText("catalog.py", renamed(CATALOG));
        assertThat(editor.edits()).containsExactly(RENAME);
    }

    @Test
    void aChangeThatIsSavedBeforeItIsSentIsAnEdit() {
        editor.initialize("{}", "{pause: 60000}");
        editor.open("catalog.py");
        editor.edits();
        folder.write("catalog.py", renamed(CATALOG));
        editor.setText("catalog.py", renamed(CATALOG));
        editor.save("catalog.py");
        assertThat(editor.edits()).containsExactly(RENAME);
    }

    @Test
    void aReloadIsNoEditAndKeepsTheUsersOwn() {
        renameTheFunction("{}");
        editor.save("catalog.py");
        String pulled = renamed(CATALOG) + "\n\nshelves = {}\n";
        folder.write("catalog.py", pulled);
        editor.setText("catalog.py", pulled);
        assertThat(editor.edits()).containsExactly(RENAME);
    }

    @Test
    void norIsOneOfATextThatTheDiskHasLeftBehind() {
        editor.initialize("{}", "{}");
        editor.open("loans.py");
        editor.edits();
        folder.write("loans.py", "import catalog\n");
        editor.setText("loans.py", renamed(LOANS).replace("Loan(", "Lending("));
        assertThat(editor.edits()).isEmpty();
    }

    @Test
    void changingANameBackFlagsItsCallersAndNeverItself() {
        renameTheFunction("{}");
        editor.open("loans.py");
        editor.retype("loans.py", OLD_NAME, NEW_NAME);
        editor.retype("catalog.py", NEW_NAME, OLD_NAME);
        assertThat(editor.flagsNow("catalog.py")).isEmpty();
        assertThat(locatedUris()).contains(editor.uri("loans.py"));
        assertThat(server.result("coedpilot/fixes", json("{uri: ?, range: ?}", editor.uri("loans.py"), lines(4, 4)))
                        .at("/fixes/0/title")
                        .asText())
                .isEqualTo("Change to: book = catalog.fetch_book(isbn)");
    }

    @Test
    void aFormatterRunIsNoEdit() {
        editor.initialize("{}", "{}");
        editor.open("new.py", "a = 'x'\nb = 1\nc = ( 'y' )\n");
        editor.setText("new.py", "a = \"x\"\nb = 1\nc = \"y\"\n");
        assertThat(editor.edits()).isEmpty();
    }

    @Test
    void aBranchSwitchIsNoEditAndEndsTheOldOnes() {
        folder.commit().git("checkout", "-q", "-b", "other");
        folder.write("catalog.py", renamed(CATALOG)).commit().git("checkout", "-q", "-");
        editor.initialize("{}", "{}");
        editor.open("catalog.py");
        editor.open("loans.py");
        editor.retype("loans.py", "Loan(", "Lending(");
        assertThat(editor.edits()).hasSize(1);
        folder.git("checkout", "-q", "other");
        editor.setText("catalog.py", folder.read("catalog.py"));
        assertThat(editor.edits()).isEmpty();
        assertThat(editor.flagsNow("loans.py")).isEmpty();
    }

    @Test
    void aRefactoringIsOneEdit() {
        editor.initialize("{}", "{automatic: false}");
        List<String> paths = List.of("catalog.py", "loans.py", REVIEWS_PATH);
        paths.forEach(editor::open);
        editor.edits();

        paths.forEach(path -> editor.setText(path, renamed(editor.buffer(path))));
        assertThat(editor.edits()).containsExactly(RENAME);
        assertThat(server.result("coedpilot/edits", json("{}"))
                        .at("/edits/0/places")
                        .asInt())
                .isEqualTo(3);
    }

    @Test
    void uncommittedChangesAreEditsThatRaiseNoFlagUntilTheUserEdits() {
        folder.commit().write("catalog.py", renamed(CATALOG));
        editor.initialize("{}", "{pause: 0}");
        editor.open("loans.py");
        assertThat(editor.edits()).containsExactly(RENAME);

        assertThat(inlineEdits()).isEmpty();
        assertThat(server.received("coedpilot/status"))
                .extracting(status -> status.get("state").asText())
                .doesNotContain("working");
        editor.retype("loans.py", OLD_NAME, NEW_NAME);
        assertThat(editor.awaitFlag(REVIEWS_PATH).get("range")).isEqualTo(lines(6, 7));
    }

    @Test
    void orUntilTheUserAsksAndOnlyThoseOfTheWorkspace() {
        folder.write("web pages/list.py", CATALOG)
                .commit()
                .write("web pages/list.py", renamed(CATALOG))
                .write("loans.py", "gone\n");
        editor.initialize(json("{rootUri: ?, capabilities: {}}", editor.uri("web pages")));
        assertThat(editor.edits()).containsExactly(RENAME);
        assertThat(editor.flagsNow(REVIEWS_PATH)).hasSize(1);
    }

    @Test
    void aCommitRetiresTheEditsAndTheirFlagsWithNoWordFromTheClient() {
        folder.commit();
        renameTheFunction("{}");
        editor.save("catalog.py");
        editor.awaitFlag("loans.py");
        folder.commit();
        editor.awaitDiagnostics("loans.py", JsonNode::isEmpty);
        assertThat(editor.edits()).isEmpty();
    }

    @Test
    void anEditRightAfterACommitStays() {
        folder.commit();
        renameTheFunction("{}");
        editor.save("catalog.py");
        editor.edits();
        folder.commit();
        editor.retype("catalog.py", "shelves", "racks");
        assertThat(editor.edits()).containsExactly("return shelves.get(isbn) > return racks.get(isbn)");
    }

    @Test
    void soDoThirtyIdleMinutes() {
        renameTheFunction("{}");
        editor.awaitFlag("loans.py");
        ahead = Duration.ofMinutes(31);
        editor.awaitDiagnostics("loans.py", JsonNode::isEmpty);
        assertThat(editor.edits()).isEmpty();
    }

    @Test
    void forgetEndsOneEditAndResetEndsAllAndTheDescription() {
        renameTheFunction("{}");
        editor.open("loans.py");
        editor.retype("loans.py", "Loan(", "Lending(");
        JsonNode rename = server.result("coedpilot/edits", json("{}")).at("/edits/1");
        assertThat(rename)
                .isEqualTo(json(
                        "{id: ?, uri: ?, range: ?, before: 'def fetch_book(isbn):\\n', after: 'def load_book(isbn):\\n'}",
                        rename.get("id"),
                        editor.uri("catalog.py"),
                        lines(0, 1)));
        server.result("coedpilot/forget", json("{id: ?}", rename.get("id")));
        assertThat(editor.edits()).hasSize(1).doesNotContain(RENAME);
        assertThat(editor.flagsNow(REVIEWS_PATH)).isEmpty();
        server.result("coedpilot/describe", json("{text: 'rename ratings to scores'}"));
        server.result("workspace/executeCommand", json("{command: 'coedpilot.reset'}"));
        assertThat(editor.edits()).isEmpty();
        assertThat(locatedUris()).isEmpty();
    }

    @Test
    void aDescriptionHoldsAndCanRaiseFlagsAlone() {
        editor.initialize("{}", "{threshold: 0.1, automatic: false}");
        server.result(
                "workspace/executeCommand",
                json("{command: 'coedpilot.describe', arguments: [{text: 'rename fetch_book to load_book'}]}"));
        assertThat(editor.awaitFlag("loans.py").get("message").asText())
                .endsWith("The description renames `fetch_book`");
        assertThat(locatedUris()).contains(editor.uri("loans.py"));
    }

    @Test
    void aSecondRenameReachesTheLinesThatTheFirstChanged() {
        renameTheFunction("{}");
        editor.open("loans.py");
        editor.retype("loans.py", OLD_NAME, NEW_NAME);
        editor.retype("catalog.py", NEW_NAME, "find_book");
        assertThat(server.result("coedpilot/locations", json("{}")).get("locations"))
                .anyMatch(each -> each.get("uri").asText().equals(editor.uri("loans.py"))
                        && each.get("range").equals(lines(4, 5)));
        assertThat(server.result("coedpilot/fixes", json("{uri: ?, range: ?}", editor.uri("loans.py"), lines(4, 4)))
                        .at("/fixes/0/title")
                        .asText())
                .isEqualTo("Change to: book = catalog.find_book(isbn)");
    }

    @Test
    void neverOffersBackWhatWasJustDeleted() {
        editor.initialize("{}", "{}");
        editor.open("loans.py");
        editor.apply("loans.py", lines(4, 5), "");
        assertThat(server.result(
                                "coedpilot/options",
                                json("{uri: ?, range: ?, count: 10}", editor.uri("loans.py"), lines(4, 4)))
                        .findValuesAsText("newText"))
                .isNotEmpty()
                .doesNotContain("    book = catalog.fetch_book(isbn)\n");
    }

    private JsonNode inlineEdits() {
        return server.result(
                        "textDocument/copilotInlineEdit",
                        json("{textDocument: {uri: ?, version: 1}}", editor.uri("loans.py")))
                .get("edits");
    }
}
