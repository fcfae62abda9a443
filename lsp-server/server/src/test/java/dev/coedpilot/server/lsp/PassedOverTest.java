package dev.coedpilot.server.lsp;

import static dev.coedpilot.server.lsp.Connection.json;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Three examples flag their matches in {@code a.py} to {@code d.py}. Then the user works on something else. */
class PassedOverTest extends ServedLibrary {
    private static final List<String> FILES = List.of("a.py", "b.py", "c.py", "d.py");

    /** The threshold is well under the matches' confidence, whatever that is. */
    private void rewriteThreeTimes() {
        FILES.forEach(path -> folder.write(path, "log.warn(size)\n"));
        folder.write("b.py", "log.warn(size)\n\n# One.\n");
        folder.write("first.py", "log.warn(one)\n\nlog.warn(two)\n\nlog.warn(three)\n")
                .write("second.py", "log.warn(four)\n")
                .write("notes.py", "# Two.\n");
        editor.initialize("{}", "{automatic: false, budget: 100}");
        type("first.py", "warn(one", "warning(one");
        type("second.py", "warn(four", "warning(four");
        type("first.py", "warn(two", "warning(two");
        type("notes.py", "Two", "Three");
        configure(
                "{automatic: false, budget: 100, threshold: " + 0.4 * confidence("coedpilot/locations", "d.py") + "}");
        assertThat(flagged()).isEqualTo(FILES);
    }

    private void type(String path, String old, String text) {
        ahead = ahead.plusMinutes(1);
        if (editor.buffer(path) == null) {
            editor.open(path);
        }
        editor.retype(path, old, text);
    }

    private List<String> flagged() {
        editor.flagsNow("a.py");
        return FILES.stream()
                .filter(path -> !editor.diagnostics(path).isEmpty())
                .toList();
    }

    private void typeForAMinute() {
        type("notes.py", ".", "e.");
        editor.flagsNow("a.py");
    }

    private double confidence(String method, String path) {
        return server.result(method, json("{}")).findParents("uri").stream()
                .filter(each -> each.get("uri").asText().equals(editor.uri(path)))
                .findFirst()
                .orElseThrow()
                .get("confidence")
                .asDouble();
    }

    @Test
    void whatWasSeenAndLeftSinksUntilItsRuleIsFollowedAgain() {
        rewriteThreeTimes();
        editor.open("c.py");
        editor.codeActions("a.py", Editor.lines(0, 0));
        type("b.py", "One", "Four");
        editor.flagsNow("a.py");
        typeForAMinute();
        double unfaded = confidence("coedpilot/locations", "a.py");

        typeForAMinute();

        assertThat(editor.diagnostics("a.py").at("/0/data/confidence").asDouble())
                .isLessThan(0.85 * unfaded)
                .isEqualTo(confidence("coedpilot/locations", "a.py"));

        IntStream.range(0, 6).forEach(minute -> typeForAMinute());

        assertThat(flagged()).containsExactly("c.py", "d.py");
        assertThat(confidence("coedpilot/standing", "a.py")).isLessThan(0.3 * unfaded);
        assertThat(locatedUris()).containsSubsequence(editor.uri("d.py"), editor.uri("a.py"));

        type("first.py", "warn(three", "warning(three");

        assertThat(flagged()).isEqualTo(FILES);
    }

    @Test
    void aKnownPlaceNeverFades() {
        folder.write("notes.py", "# Two.\n");
        editor.initialize("{}", "{automatic: false, budget: 100}");
        renameTheFunction();
        editor.flagsNow("loans.py");
        editor.codeActions("loans.py", Editor.lines(4, 4));

        IntStream.range(0, 4).forEach(minute -> typeForAMinute());

        assertThat(editor.diagnostics("loans.py").at("/0/data/confidence").asDouble())
                .isEqualTo(1);
    }
}
