package dev.coedpilot.bench.git;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.bench.git.CommitSource.Wanted;
import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommitsTest {
    @TempDir
    Path root;

    @ParameterizedTest
    @CsvSource({
        "4,6,4,6,true",
        "4,5,4,6,true",
        "4,5,4,7,false",
        "5,7,4,6,false",
        "3,3,4,4,true",
        "2,2,4,4,false",
        "4,4,4,5,false"
    })
    void aHitOverlapsByMoreThanHalfOrInsertsWithinALine(
            int start, int end, int targetStart, int targetEnd, boolean hits) {
        CommitHunk hunk = new CommitHunk(new Place("A", new LineRange(targetStart, targetEnd)), List.of());

        assertThat(hunk.isHitBy(new Place("A", new LineRange(start, end)))).isEqualTo(hits);
        assertThat(hunk.isHitBy(new Place("B", new LineRange(start, end)))).isFalse();
    }

    @Test
    void hunksDoneInAnyOrderGiveTheCommitAndOnlyDoneOnesArePriors() {
        String after = "new\nnewer\na\nb\nC\nd\nf\n";
        new Folder(root)
                .write("A.java", "a\nb\nc\nd\ne\nf\n")
                .commit()
                .write("A.java", after)
                .commit()
                .write("A.java", after + "one hunk\n")
                .commit();

        withOnlyCommit(0, commit -> {
            PartialCommit partial = PartialCommit.start(commit);
            assertThat(partial.input("").edits())
                    .extracting(edit -> edit.change().after())
                    .containsExactly(List.of("new", "newer"));
            partial = partial.after(partial.pending().get(1));
            assertThat(partial.after(partial.pending().get(0)).snapshot().text("A.java"))
                    .isEqualTo(Text.of(after));
        });
    }

    @Test
    void unrelatedHunksAreDoneAfterTheFirstAndAreNeverPending() {
        new Folder(root)
                .write("A.java", "a\nb\nc\nd\ne\nf\ng\nh\n")
                .commit()
                .write("A.java", "first\na\nb\nC\nd\ne\nf\ng\nh\n")
                .commit()
                .write("A.java", "first\na\nb\nC\nd\ne\nf\nunrelated\nh\n")
                .commit();

        withOnlyCommit(1, commit -> {
            PartialCommit partial = PartialCommit.start(commit);
            assertThat(partial.snapshot().text("A.java")).isEqualTo(Text.of("first\na\nb\nc\nd\ne\nf\nunrelated\nh\n"));
            assertThat(partial.input("").edits().get(0).change().after()).containsExactly("unrelated");
            assertThat(partial.pending())
                    .containsExactly(new CommitHunk(new Place("A.java", new LineRange(3, 4)), List.of("C")));
        });
    }

    @Test
    void samplingByHunkKeepsACommitInProportionToItsHunks() {
        CommitHunk hunk = new CommitHunk(new Place("A.java", new LineRange(0, 1)), List.of());
        Wanted wanted = new Wanted(1, 10, 0, commit -> true).byHunk();
        ToIntFunction<Integer> kept = hunks -> (int) IntStream.range(0, 1000)
                .mapToObj(id -> new Commit(
                        "r", "c" + id, "", Map.of(), () -> Snapshot.EMPTY, Collections.nCopies(hunks, hunk), List.of()))
                .filter(wanted::includes)
                .count();

        assertThat(kept.applyAsInt(10)).isEqualTo(1000);
        assertThat(kept.applyAsInt(2)).isBetween(150, 250);
    }

    private void withOnlyCommit(double unrelatedShare, Consumer<Commit> check) {
        try (Clone clone = new Clone(root)) {
            assertThat(new CommitSource().pick(List.of(clone), new CommitSource().withHunks(2, unrelatedShare)))
                    .singleElement()
                    .satisfies(check);
        }
    }
}
