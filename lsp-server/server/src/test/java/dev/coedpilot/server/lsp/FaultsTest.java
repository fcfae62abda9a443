package dev.coedpilot.server.lsp;

import static dev.coedpilot.server.Library.CATALOG;
import static dev.coedpilot.server.Library.LOANS;
import static dev.coedpilot.server.Library.renamed;
import static dev.coedpilot.server.lsp.Connection.json;
import static dev.coedpilot.server.lsp.Editor.lines;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.model.LineModel;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.server.lsp.transport.Frames;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What goes wrong, and what is too much. */
class FaultsTest extends ServedLibrary {
    @BeforeEach
    void guess() {
        leaveAllToGuessing();
    }

    @Test
    void aModelThatFailsIsLeftAloneForAWhileAndPatternsGoOn() {
        AtomicInteger calls = new AtomicInteger();
        tampering = models -> withLines(models, (prompt, window) -> {
            calls.incrementAndGet();
            throw new IllegalStateException("out of order");
        });
        renameTheFunction("{}");
        assertThat(editor.flagsNow("loans.py")).hasSize(1);
        editor.apply(server.result("coedpilot/fixes", json("{uri: ?, range: ?}", editor.uri("loans.py"), lines(4, 4)))
                .at("/fixes/0/edit"));
        assertThat(editor.buffer("loans.py")).isEqualTo(renamed(LOANS));
        assertThat(calls).hasValue(1);
        assertThat(messages()).singleElement().asString().contains("out of order", "patterns alone");
        assertThat(lastStatus().get("message").asText()).contains("out of order");
        tampering = models -> models;
        ahead = Duration.ofMinutes(6);
        editor.flagsNow(REVIEWS_PATH);
        assertThat(lastStatus().get("state").asText()).isIn("ready", "working");
    }

    @Test
    void theNextKeystrokeCancelsTheRound() throws InterruptedException {
        CountDownLatch reading = new CountDownLatch(1);
        CompletableFuture<Void> typed = new CompletableFuture<>();
        AtomicInteger calls = new AtomicInteger();
        tampering = models -> withLines(models, (prompt, window) -> {
            calls.incrementAndGet();
            reading.countDown();
            typed.join();
            return models.lines().label(prompt, window);
        });
        editor.initialize("{}", "{automatic: false}");
        renameTheFunction();
        editor.edits();
        configure("{automatic: true}");
        reading.await();
        editor.setText("catalog.py", CATALOG);
        // Answered while the model is held up.
        assertThat(editor.codeActions("loans.py", lines(4, 4))).isEmpty();
        typed.complete(null);
        assertThat(editor.edits()).isEmpty();
        assertThat(calls).hasValue(1);
        assertThat(editor.diagnostics("loans.py")).isEmpty();
    }

    @Test
    void aFloodOfKeystrokesWhileTheModelLoadsIsStillOneEdit() {
        CompletableFuture<Void> typed = new CompletableFuture<>();
        tampering = models -> {
            typed.join();
            return models;
        };
        editor.initialize("{}", "{}");
        // It waits for the model, and the keystrokes for it.
        server.start("coedpilot/locations", json("{}"));
        renameTheFunction();
        editor.retype("catalog.py", "(isbn)", "(" + "x".repeat(1500) + ")");
        editor.retype("catalog.py", "x".repeat(1500), "isbn");
        editor.codeActions("loans.py", lines(0, 0));
        typed.complete(null);
        assertThat(editor.edits()).containsExactly(RENAME);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Content-Length: nine\r\n\r\n{}",
                "Content-Length: -4\r\n\r\n",
                "Content-Length: 0\r\n\r\n",
                "Content-Length: 2\r\n\r\n{\"jsonrpc\": \"2.0\"}",
                "Content-Length: 4\r\n\r\nnull",
                "Content-Length: 2\r\n\r\n[]",
                "Content-Type: text; charset=none\r\nContent-Length: 2\r\n\r\n{}",
                "no header at all\n\n\n"
            })
    void outlivesABrokenFrame(String bytes) {
        renameTheFunction("{}");
        server.writeRaw(bytes);
        assertThat(editor.edits()).containsExactly(RENAME);
    }

    @Test
    void outlivesEveryMessageWithMissingOrWrongParameters() {
        renameTheFunction("{}");
        List<String> all = List.of(
                "null",
                "{}",
                "[]",
                "7",
                "{textDocument: {}}",
                "{uri: 7, range: 'x', id: {}, text: [], event: {}}",
                "[".repeat(200) + "]".repeat(200));
        for (String params : all) {
            Stream.of("didOpen", "didChange", "didClose", "didSave", "didFocus")
                    .forEach(name -> server.send("textDocument/" + name, json(params)));
            Stream.of("didChangeConfiguration", "didChangeWatchedFiles", "didChangeWorkspaceFolders", "didRenameFiles")
                    .forEach(name -> server.send("workspace/" + name, json(params)));
            server.send("coedpilot/problems", json(params));
            for (String method : List.of(
                    "textDocument/codeAction",
                    "textDocument/hover",
                    "textDocument/diagnostic",
                    "textDocument/copilotInlineEdit",
                    "workspace/executeCommand",
                    "coedpilot/options",
                    "coedpilot/fixes",
                    "coedpilot/dismiss",
                    "coedpilot/forget",
                    "coedpilot/describe")) {
                assertThat(server.error(method, json(params)).path("code").asInt())
                        .as(method + params)
                        .isIn(-32602, -32700);
            }
        }
        server.write("{\"jsonrpc\": \"2.0\", \"method\": \"coedpilot/problems\", \"params\": {\"x\": "
                + "[".repeat(100_000));
        assertThat(editor.edits()).containsExactly(RENAME);
    }

    @Test
    void positionsOutOfRangeAndAStaleVersionDoNoHarm() {
        renameTheFunction("{}");
        server.send(
                "textDocument/didChange",
                json(
                        "{textDocument: {uri: ?, version: 1}, contentChanges: [{text: 'stale'}]}",
                        editor.uri("catalog.py")));
        server.send(
                "textDocument/didChange",
                json(
                        "{textDocument: {uri: ?, version: 2}, contentChanges: [{text: 'x'}]}",
                        editor.uri("never opened.py")));
        assertThat(editor.edits()).containsExactly(RENAME);
        assertThat(messages()).singleElement().asString().contains("older than its text");
        editor.flagsNow("loans.py");
        assertThat(editor.codeActions("loans.py", lines(Integer.MAX_VALUE, Integer.MIN_VALUE)))
                .isEmpty();
        assertThat(server.result("coedpilot/fixes", json("{uri: ?, range: ?}", editor.uri("loans.py"), lines(99, 100)))
                        .get("range"))
                .isEqualTo(lines(6, 6));
    }

    @Test
    void aDocumentWithALostChangeGetsNoEditUntilItsWholeTextComes() {
        renameTheFunction("{}");
        editor.open("loans.py");
        assertThat(editor.flagsNow("loans.py")).hasSize(1);
        server.send(
                "textDocument/didChange",
                json(
                        "{textDocument: {uri: ?, version: 2}, contentChanges: [{range: ?}]}",
                        editor.uri("loans.py"),
                        lines(0, 1)));
        assertThat(editor.flagsNow("loans.py")).isEmpty();
        assertThat(messages()).singleElement().asString().contains("loans.py until it is opened again");
        editor.setText("loans.py", LOANS);
        assertThat(editor.flagsNow("loans.py")).hasSize(1);
    }

    @Test
    void aLargeFileIsSkippedOpenlyAndCountsAgainOnceItIsCut() {
        renameTheFunction("{}");
        editor.open("loans.py", LOANS + "pass\n".repeat(500_000));
        assertThat(editor.flagsNow("loans.py")).isEmpty();
        assertThat(messages()).singleElement().asString().contains("loans.py: it is over 2 MB");
        editor.apply("loans.py", lines(6, 500_006), "");
        assertThat(editor.flagsNow("loans.py")).hasSize(1);
        assertThat(editor.edits()).containsExactly(RENAME);
    }

    @Test
    void aVeryLongLineIsLeftAloneAndSpoilsNothing() {
        folder.write("loans.py", LOANS + "pass\n".repeat(2000) + "data = [" + "fetch_book(1), ".repeat(30_000) + "]\n");
        renameTheFunction("{}");
        assertThat(editor.flagsNow("loans.py"))
                .extracting(flag -> flag.get("range"))
                .containsExactly(lines(4, 5));
        assertThat(server.error(
                                "coedpilot/options",
                                json("{uri: ?, range: ?}", editor.uri("loans.py"), lines(2006, 2007)))
                        .get("message")
                        .asText())
                .contains("at most 1536");
    }

    @Test
    void aMessageThatIsTooLargeIsRefusedUnread() {
        renameTheFunction("{}");
        editor.open("loans.py");
        String huge = "x".repeat(Frames.MAX_BYTES);
        server.write("{\"id\": 900, \"method\": \"coedpilot/describe\", \"params\": {\"text\": \"" + huge + "\"}}");
        assertThat(server.response(900).at("/error/message").asText()).contains("over 32 MB");
        server.write("{\"params\": {\"contentChanges\": [{\"text\": \"" + huge + "\"}], \"textDocument\": {\"uri\": \""
                + editor.uri("loans.py") + "\"}}, \"method\": \"textDocument/didChange\"}");
        assertThat(editor.flagsNow("loans.py")).isEmpty();
        assertThat(editor.diagnostics(REVIEWS_PATH)).hasSize(1);
    }

    private static Models withLines(Models models, LineModel lines) {
        return new Models(models.meter(), lines, models.edits(), models.scorer(), models.dependencies());
    }
}
