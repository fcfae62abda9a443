package dev.coedpilot.bench.moments;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.bench.git.Commit;
import dev.coedpilot.bench.git.CommitHunk;
import dev.coedpilot.bench.git.PartialCommit;
import dev.coedpilot.engine.history.History;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PauseTest {
    private static final Text CODE = Text.of("import a\ndef run():\n    wait(10)\n    stop()\n");

    @Test
    void aHalfTypedLineKeepsItsEndAndIsNoLongerPending() {
        PartialCommit typed = halfTyped(hunk("a.py", 2, 3, "    wait(ab)"));

        assertThat(typed.snapshot().text("a.py").line(2)).isEqualTo("    wait(a)");
        assertThat(typed.pending()).isEmpty();
    }

    @Test
    void theRestOfAHalfTypedInsertionIsPendingBelowIt() {
        PartialCommit typed = halfTyped(hunk("a.py", 3, 3, "    lock()", "    log()"));

        assertThat(typed.input("").editedLines("a.py").stream()).containsExactly(3);
        assertThat(typed.pending()).containsExactly(hunk("a.py", 4, 4, "    log()"));
    }

    @Test
    void aStretchCountsTheEmptyLineAboveTheFile() {
        CommitHunk atTop = hunk("a.py", 0, 0, "import b");

        Stretch stretch = Stretch.around(atTop.place(), /* isShortlisted= */ false, opening(atTop), List.of());

        assertThat(stretch.lines()).startsWith("", "import a");
        assertThat(List.of(stretch.focusStart(), stretch.focusEnd())).containsExactly(0, 1);
        assertThat(stretch.hunks()).containsExactly(new Stretch.Pending(1, 1, List.of("import b")));
    }

    @Test
    void aDefinitionMostlyComesFirstAndATestLast() {
        CommitHunk test = hunk("a_test.py", 2, 3, "    wait(20)");
        CommitHunk use = hunk("b.py", 2, 3, "    go()");
        CommitHunk definition = hunk("c.py", 1, 2, "def go():");

        List<List<CommitHunk>> orders = IntStream.range(0, 200)
                .mapToObj(id -> HunkOrder.plausible(commit("id" + id, test, use, definition))
                        .hunks())
                .toList();

        assertThat(orders).allSatisfy(order -> assertThat(order).containsExactlyInAnyOrder(test, use, definition));
        assertThat(Collections.frequency(orders, List.of(definition, use, test)))
                .isBetween(100, 150);
    }

    @Test
    void commitsEndWithNothingToDoAndSomeAreInterrupted() {
        List<Pause> pauses = IntStream.range(0, 50)
                .mapToObj(id -> commit("id" + id, hunk("b.py", 2, 3, "    wait(LIMIT)")))
                .flatMap(commit -> Pause.in(commit).stream())
                .toList();

        assertThat(pauses)
                .filteredOn(pause -> pause.kind() == Pause.Kind.FINISHED)
                .hasSize(50)
                .allMatch(pause -> pause.partial().pending().isEmpty());
        assertThat(pauses)
                .filteredOn(pause -> pause.kind() == Pause.Kind.HALF_TYPED)
                .hasSizeBetween(5, 25);
    }

    private static PartialCommit halfTyped(CommitHunk hunk) {
        return HalfTyped.from(opening(hunk), new Random(0)).orElseThrow();
    }

    private static PartialCommit opening(CommitHunk hunk) {
        return new PartialCommit(new Snapshot(Map.of("a.py", CODE)), History.EMPTY, List.of(hunk));
    }

    private static Commit commit(String id, CommitHunk... hunks) {
        Map<String, Text> files = Map.of("a_test.py", CODE, "b.py", CODE, "c.py", CODE);
        return new Commit("library", id, "Go", files, () -> new Snapshot(files), List.of(hunks), List.of());
    }

    private static CommitHunk hunk(String path, int start, int end, String... lines) {
        return new CommitHunk(new Place(path, new LineRange(start, end)), List.of(lines));
    }
}
