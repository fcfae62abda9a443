package dev.coedpilot.server.lsp;

import static dev.coedpilot.server.lsp.Connection.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.model.Answer;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.server.Library;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** What a client sees of a round while it runs. */
class RoundsTest extends ServedLibrary {
    @Test
    void aSurePatternHasItsFlagAndFixWhileTheModelIsStillReading() {
        CompletableFuture<Void> seen = new CompletableFuture<>();
        tampering = models -> new Models(
                models.meter(),
                (prompt, window) -> {
                    seen.join();
                    return models.lines().label(prompt, window);
                },
                models.edits(),
                models.scorer(),
                models.dependencies());
        try {
            renameTwice();
            editor.awaitFlag("loans.py");
            assertThat(editor.codeActions("loans.py", Editor.lines(4, 4)).findValuesAsText("title"))
                    .anyMatch(title -> title.contains("catalog.load_book(isbn)"));
        } finally {
            seen.complete(null);
        }
        assertThat(editor.flagsNow("loans.py")).hasSize(1);
    }

    @Test
    void anEarlyFlagThatTheModelTurnsDownDoesNotBlink() {
        tampering = models -> new Models(
                models.meter(),
                models.lines(),
                (question, count, cancellation) ->
                        List.of(new Answer(question.place().before(), 1)),
                (question, lines) -> 0,
                models.dependencies());
        renameTwice();
        awaitAWholeRound();
        assertThat(editor.diagnostics("loans.py")).isEmpty();
        long before = timesFlagged();
        assertThat(before).isPositive();

        editor.retype("catalog.py", "shelves", "racks");
        awaitAWholeRound();
        assertThat(timesFlagged()).isEqualTo(before);
    }

    @Test
    void theStagesAreTracedOnlyOnRequest() {
        renameTheFunction("{}");
        editor.flagsNow("loans.py");
        assertThat(server.received("$/logTrace")).isEmpty();

        server.send("$/setTrace", json("{value: 'messages'}"));
        editor.retype("catalog.py", "shelves", "racks");
        server.readUntil(() -> server.received("$/logTrace").toString().contains("locate"));
        assertThat(server.received("$/logTrace").toString())
                .containsPattern("round: keystrokes [\\d.]+ ms, disk .*, screen [\\d.]+ ms, locate");
    }

    /** No round can begin on a part of it. */
    private void renameTwice() {
        editor.initialize("{}", "{automatic: false}");
        renameTheFunction();
        editor.open(REVIEWS_PATH);
        editor.retype(REVIEWS_PATH, Library.OLD_NAME, Library.NEW_NAME);
        editor.edits();
        configure("{automatic: true}");
    }

    /** One that began after all that has been sent. */
    private void awaitAWholeRound() {
        editor.edits();
        server.send("$/setTrace", json("{value: 'messages'}"));
        int known = server.received("$/logTrace").size();
        configure("{automatic: true, pause: " + (300 + known) + "}");
        server.readUntil(() -> server.received("$/logTrace").size() > known);
    }

    private long timesFlagged() {
        return server.received("textDocument/publishDiagnostics").stream()
                .filter(params -> params.get("uri").asText().endsWith("loans.py")
                        && !params.get("diagnostics").isEmpty())
                .count();
    }
}
