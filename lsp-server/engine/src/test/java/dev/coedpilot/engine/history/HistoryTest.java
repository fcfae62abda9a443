package dev.coedpilot.engine.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HistoryTest {
    @Test
    void keystrokesInOnePlaceMakeOneEdit() {
        History history = typed("a\nfoo()\nb", "a\nfo()\nb", "a\nfox()\nb", "a\nfoxy()\nb");

        assertThat(history.edits())
                .containsExactly(new Edit(
                        new Change("A.java", List.of("", "a"), List.of("foo()"), List.of("b"), List.of("foxy()")),
                        new LineRange(1, 2),
                        0));
    }

    @Test
    void undoingAnEditRemovesIt() {
        assertThat(newLines(typed("a\nb\nc", "x\nb\nc", "x\nb\ny", "a\nb\ny"))).containsExactly("y");
    }

    @Test
    void theLatestEditComesFirstAndEarlierOnesMoveWithTheText() {
        History history = typed("a\nb\nc", "a\nb\nlow", "top\na\nb\nlow");

        assertThat(history.edits()).extracting(Edit::place).containsExactly("A.java:1", "A.java:4");
        assertThat(newLines(history.with("A.java", Text.of("top\na\nb\nlow"), Text.of("top\na\nb\nlower"))))
                .containsExactly("lower", "top");
    }

    @Test
    void whiteSpaceAloneIsNoEdit() {
        assertThat(typed("f(a, b);\ng();", "  f(a,\n    b);\ng();\n\n").edits()).isEmpty();
        assertThat(newLines(typed("say('log in')", "say('login')"))).containsExactly("say('login')");
    }

    @Test
    void aChangeFromOutsideVoidsTheEditsThatItTouches() {
        History history = typed("a", "b").with("B.java", Text.of("c"), Text.of("d"));

        assertThat(newLines(history.validIn(
                        new Snapshot(Map.of("A.java", Text.of("pulled"), "B.java", Text.of("d"))), List.of())))
                .containsExactly("d");
        assertThat(history.with("A.java", Text.of("pulled"), Text.of("e"))
                        .edits()
                        .get(0)
                        .change()
                        .before())
                .containsExactly("pulled");
    }

    @Test
    void forgetsTheFilesChangedLongestAgo() {
        History history = History.EMPTY;
        for (int file = 0; file < 300; file++) {
            history = history.with("file" + file, Text.of("a"), Text.of("b"));
        }

        assertThat(history.edits())
                .extracting(Edit::path)
                .hasSize(256)
                .startsWith("file299")
                .endsWith("file44");
    }

    private static History typed(String... states) {
        History history = History.EMPTY;
        for (int state = 1; state < states.length; state++) {
            history = history.with("A.java", Text.of(states[state - 1]), Text.of(states[state]));
        }
        return history;
    }

    private static List<String> newLines(History history) {
        return history.edits().stream()
                .flatMap(edit -> edit.change().after().stream())
                .toList();
    }
}
