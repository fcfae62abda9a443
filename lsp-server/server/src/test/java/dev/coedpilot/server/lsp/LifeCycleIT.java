package dev.coedpilot.server.lsp;

import static dev.coedpilot.server.lsp.Connection.json;
import static dev.coedpilot.server.lsp.Editor.lines;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.coedpilot.server.Library;
import dev.coedpilot.server.PackagedServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Starting, failing and ending. The server here has no model. */
class LifeCycleIT {
    @TempDir
    Path root;

    private Connection server;
    private Editor editor;

    @BeforeEach
    void startTheServer() throws IOException {
        server = new Connection(PackagedServer.command(
                List.of(), "lsp", "--model", root.resolve("missing").toString()));
        editor = new Editor(server, Library.writeTo(root));
    }

    @AfterEach
    void stopTheServer() {
        server.close();
    }

    @Test
    void goesThroughTheLifeCycleOfTheSpecification() {
        assertThat(server.error("coedpilot/locations", json("{}")).get("code").asInt())
                .isEqualTo(-32002);
        assertThat(editor.initialize("{}", "{}")
                        .at("/capabilities/textDocumentSync/change")
                        .asInt())
                .isEqualTo(2);
        assertThat(server.result("shutdown", null).isNull()).isTrue();
        assertThat(server.error("coedpilot/locations", json("{}")).get("code").asInt())
                .isEqualTo(-32600);
        server.send("exit", null);
        assertThat(server.exitCode()).isZero();
    }

    @Test
    void saysOnceThatItsModelIsMissingAndGoesOnWithPatterns() {
        editor.initialize("{}", "{}");
        editor.open("catalog.py");
        editor.retype("catalog.py", Library.OLD_NAME, Library.NEW_NAME);

        assertThat(server.result("coedpilot/locations", json("{}")).findValuesAsText("uri"))
                .contains(editor.uri("loans.py"));
        assertThat(server.result("coedpilot/options", json("{uri: ?, range: ?}", editor.uri("loans.py"), lines(4, 5)))
                        .at("/options/0/newText")
                        .asText())
                .contains(Library.NEW_NAME);
        assertThat(server.error("coedpilot/options", json("{uri: ?, range: ?}", editor.uri("loans.py"), lines(0, 1)))
                        .get("message")
                        .asText())
                .startsWith("no model pack at");
        assertThat(server.received("window/showMessage"))
                .singleElement()
                .asString()
                .contains("no model pack at");
        assertThat(server.received("coedpilot/status"))
                .last()
                .extracting(status -> status.get("state").asText())
                .isEqualTo("failed");
    }

    @Test
    void namesWhatIsWrongWithARequestOrASetting() {
        editor.initialize("{}", "{threshold: 'high'}");
        String loans = editor.uri("loans.py");

        assertThat(server.received("window/showMessage").get(0).get("message").asText())
                .contains("threshold must be a number");
        checkInvalid("coedpilot/locations", json("{limit: 0}"), "limit must be");
        checkInvalid("coedpilot/options", json("{}"), "uri and range");
        checkInvalid(
                "coedpilot/options",
                json("{uri: ?, range: ?, count: 11}", loans, lines(0, 1)),
                "count must be from 1 to 10");
        checkInvalid("coedpilot/options", json("{uri: ?, range: ?}", loans, lines(0, 99)), "the file's 6 lines");
        checkInvalid("coedpilot/options", json("{uri: ?, range: ?}", loans, lines(2, 1)), "ends before it starts");
        checkInvalid(
                "coedpilot/options",
                json("{uri: ?, range: {start: {line: 0, character: 2}, end: {line: 1, character: 0}}}", loans),
                "whole lines");
        checkInvalid(
                "coedpilot/options",
                json("{uri: ?, range: ?}", editor.uri("none.py"), lines(0, 1)),
                "neither open nor");
        checkInvalid("workspace/executeCommand", json("{command: 'coedpilot.locations', arguments: [7]}"), "malformed");
        checkInvalid("workspace/executeCommand", json("{command: 'other'}"), "unknown command");
        checkInvalid("textDocument/codeAction", json("{}"), "textDocument and range");
        assertThat(server.error("textDocument/completion", json("{}")))
                .isEqualTo(json("{code: -32601, message: 'the server does not offer this request'}"));
    }

    @Test
    void outlivesAMalformedMessage() {
        editor.initialize("{}", "{}");
        server.write("{ not JSON");

        assertThat(editor.codeActions("loans.py", lines(4, 5))).isEmpty();
    }

    @Test
    void endsWhenItsInputDoes() throws IOException {
        editor.initialize("{}", "{}");
        server.hangUp();

        assertThat(server.exitCode()).isEqualTo(1);
    }

    @Test
    void endsWithItsParent() throws IOException {
        Process parent = PackagedServer.command(List.of(), "lsp").start();
        server.result("initialize", json("{processId: ?, capabilities: {}}", parent.pid()));
        parent.destroyForcibly();

        assertThat(server.exitCode()).isEqualTo(1);
    }

    private void checkInvalid(String method, JsonNode params, String cause) {
        JsonNode error = server.error(method, params);
        assertThat(error.path("message").asText()).contains(cause);
        assertThat(error.path("code").asInt()).isEqualTo(-32602);
    }
}
