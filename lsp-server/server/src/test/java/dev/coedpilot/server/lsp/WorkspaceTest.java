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
import dev.coedpilot.engine.testing.Folder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Folders, files that come and go, and settings. */
class WorkspaceTest extends ServedLibrary {
    @Test
    void showsProgressWhileItStarts() {
        editor.initialize("{window: {workDoneProgress: true}}", "{}");
        server.readUntil(() -> server.received("$/progress").stream()
                .anyMatch(each -> each.at("/value/kind").asText().equals("end")));
        assertThat(server.received("$/progress"))
                .allMatch(each -> each.get("token")
                        .equals(server.received("window/workDoneProgress/create")
                                .get(0)
                                .get("token")))
                .extracting(each -> each.at("/value/kind").asText() + " "
                        + each.at("/value/message").asText())
                .startsWith("begin ")
                .contains("report indexing 3 files");
        editor.edits();
        assertThat(server.received("coedpilot/status"))
                .extracting(each -> each.get("state").asText())
                .containsExactly("starting", "indexing", "ready");
    }

    @Test
    void foldersComeAndGo(@TempDir Path other) {
        new Folder(other).write("shop.py", LOANS);
        String shop = other.resolve("shop.py").toUri().toString();
        JsonNode folders = json("[{uri: ?, name: 'other'}]", other.toUri().toString());
        renameTheFunction("{}");
        assertThat(editor.flagsNow(shop)).isEmpty();
        server.send("workspace/didChangeWorkspaceFolders", json("{event: {added: ?, removed: []}}", folders));
        assertThat(editor.awaitFlag(shop).get("range")).isEqualTo(lines(4, 5));
        server.send("workspace/didChangeWorkspaceFolders", json("{event: {added: [], removed: ?}}", folders));
        editor.awaitDiagnostics(shop, JsonNode::isEmpty);
        assertThat(locatedUris()).contains(editor.uri("loans.py")).doesNotContain(shop);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"single.py", "untitled:Untitled-1", "file:///c%3A/my%20code/a.py", "file://server/share/a.py"})
    void withNoRootItWorksOnWhatIsOpenAndReadsNothingElse(String path) {
        String text = CATALOG + "\n\n" + LOANS.replace("catalog.", "").replace("import catalog\n\n\n", "");
        editor.initialize(json("{rootUri: null, capabilities: {}}"));
        editor.open(path, text);
        editor.retype(path, OLD_NAME, NEW_NAME);
        assertThat(locatedUris()).containsOnly(editor.uri(path));
        assertThat(editor.flagsNow(path).at("/0/range")).isEqualTo(lines(5, 6));
    }

    @Test
    void aWatchedFileThatAppearsGetsItsFlag() {
        renameTheFunction("{workspace: {didChangeWatchedFiles: {dynamicRegistration: true}}}");
        editor.awaitFlag("loans.py");
        assertThat(server.received("client/registerCapability")
                        .get(0)
                        .at("/registrations/0/method")
                        .asText())
                .isEqualTo("workspace/didChangeWatchedFiles");
        editor.flagsNow("loans.py");
        folder.write("shop.py", LOANS);
        server.send("workspace/didChangeWatchedFiles", json("{changes: [{uri: ?, type: 1}]}", editor.uri("shop.py")));
        assertThat(editor.awaitFlag("shop.py").get("range")).isEqualTo(lines(4, 5));
    }

    @Test
    void aDeletedFileLosesItsFlagWithNoWordFromTheClient() throws IOException {
        renameTheFunction("{}");
        assertThat(editor.flagsNow("loans.py")).hasSize(1);
        Files.delete(root.resolve("loans.py"));
        editor.awaitDiagnostics("loans.py", JsonNode::isEmpty);
        assertThat(locatedUris()).doesNotContain(editor.uri("loans.py"));
    }

    @Test
    void renamedFilesTakeTheirEditsAndFlagsAlong() throws IOException {
        leaveAllToGuessing();
        editor.initialize("{}", "{automatic: false, threshold: 0.4}");
        renameTheFunction();
        editor.save("catalog.py");
        editor.flagsNow("loans.py");
        editor.close("catalog.py");
        Files.move(root.resolve("catalog.py"), root.resolve("books.py"));
        Files.move(root.resolve("loans.py"), root.resolve("lending.py"));
        server.send(
                "workspace/didRenameFiles",
                json("{files: [{oldUri: ?, newUri: ?}]}", editor.uri("loans.py"), editor.uri("lending.py")));
        assertThat(editor.flagsNow("lending.py").at("/0/message").asText()).endsWith("books.py:1");
        assertThat(editor.diagnostics("loans.py")).isEmpty();
    }

    @Test
    void settingsApplyAtOnceAndABadOneChangesNothing() {
        leaveAllToGuessing();
        renameTheFunction("{}");
        editor.awaitFlag("loans.py");
        configure("{severity: 'hint', exclude: ['web pages/']}");
        editor.awaitDiagnostics("loans.py", flags -> flags.at("/0/severity").asInt() == 4);
        assertThat(editor.flagsNow(REVIEWS_PATH)).isEmpty();
        configure("{threshold: 1, severity: 'loud'}");
        assertThat(editor.flagsNow("loans.py")).hasSize(1);
        assertThat(messages()).singleElement().asString().contains("severity must be one of error, warning");
        configure("{threshold: 1}");
        assertThat(editor.flagsNow("loans.py")).isEmpty();
    }

    @Test
    void asksForTheSettingsOfAClientThatKeepsThem() {
        server.answer("workspace/configuration", json("[{severity: 'warning'}]"));
        renameTheFunction("{workspace: {configuration: true}}");
        editor.awaitDiagnostics("loans.py", flags -> flags.at("/0/severity").asInt() == 2);
        server.answer("workspace/configuration", json("[{severity: 'error'}]"));
        server.send("workspace/didChangeConfiguration", json("{settings: null}"));
        editor.awaitDiagnostics("loans.py", flags -> flags.at("/0/severity").asInt() == 1);
        assertThat(server.received("workspace/configuration"))
                .hasSize(2)
                .containsOnly(json("{items: [{section: 'coedpilot'}]}"));
    }

    @Test
    void readsNothingBeforeThoseSettingsHaveCome() {
        folder.commit().write("catalog.py", renamed(CATALOG));
        server.answer("workspace/configuration", json("[{exclude: ['*.py']}]"));
        editor.initialize("{workspace: {configuration: true}, window: {workDoneProgress: true}}", "{}");
        server.readUntil(() -> server.received("$/progress").toString().contains("indexing"));
        assertThat(server.received("$/progress").toString()).contains("indexing 0 files");
    }

    @Test
    void norInAFolderWhoseOwnSettingsAreBrokenFromTheStart() {
        folder.write(".coedpilot.json", "{\"exclude\": [\"loans.py\"");
        renameTheFunction("{}");
        assertThat(editor.edits()).isEmpty();
        assertThat(messages()).singleElement().asString().contains("reads nothing in that folder");
    }

    @Test
    void anOpenFileIsLeftOutOnceItIsIgnored() {
        renameTheFunction("{}");
        assertThat(editor.edits()).hasSize(1);
        folder.write(".gitignore", "catalog.py\n");
        assertThat(editor.edits()).isEmpty();
    }

    @Test
    void aCommitInOneFolderLeavesTheFlagsOfAnother(@TempDir Path other) {
        Folder second = new Folder(other).write("a.py", "one\n").commit();
        renameTheFunction("{}");
        server.send(
                "workspace/didChangeWorkspaceFolders",
                json(
                        "{event: {added: [{uri: ?, name: 'other'}], removed: []}}",
                        other.toUri().toString()));
        assertThat(editor.flagsNow("loans.py")).hasSize(1);
        second.write("a.py", "two\n").commit();
        editor.awaitDiagnostics("loans.py", JsonNode::isEmpty);
        editor.awaitFlag("loans.py");
    }

    @Test
    void canBeTurnedOffAndOnAgain() {
        renameTheFunction("{}");
        editor.awaitFlag("loans.py");
        configure("{enabled: false}");
        editor.awaitDiagnostics("loans.py", JsonNode::isEmpty);
        server.readUntil(() -> server.received("coedpilot/status").stream()
                .anyMatch(each -> each.get("state").asText().equals("off")));
        assertThat(server.error("coedpilot/locations", json("{}"))
                        .get("message")
                        .asText())
                .contains("turned off");
        configure("{}");
        editor.awaitFlag("loans.py");
    }

    @Test
    void aProjectCanExcludeFilesEvenOpenOnesAndSetTheThreshold() {
        leaveAllToGuessing();
        renameTheFunction("{}");
        editor.open("loans.py");
        assertThat(editor.flagsNow("loans.py")).hasSize(1);
        folder.write(".coedpilot.json", "{\"exclude\": [\"loans.*\"], \"threshold\": 1, \"model\": \"elsewhere\"}");
        assertThat(editor.flagsNow(REVIEWS_PATH)).isEmpty();
        assertThat(locatedUris()).contains(editor.uri(REVIEWS_PATH)).doesNotContain(editor.uri("loans.py"));
        assertThat(messages()).isEmpty();
        folder.write(".coedpilot.json", "{\"exclude\": [");
        assertThat(locatedUris()).doesNotContain(editor.uri("loans.py"));
        assertThat(messages()).singleElement().asString().contains(".coedpilot.json: it is not valid JSON at line 1");
    }
}
