package dev.coedpilot.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.coedpilot.bench.Commit.Target;
import dev.coedpilot.engine.coordinate.Predictor;
import dev.coedpilot.engine.coordinate.Tuning;
import dev.coedpilot.engine.history.History;
import dev.coedpilot.engine.locate.Place;
import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.engine.testing.ShippedPack;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import dev.coedpilot.inference.LocalModel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplayTest {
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
        Target target = new Target(new Place("A", new LineRange(targetStart, targetEnd)), List.of());
        Progress progress = new Progress(Snapshot.EMPTY, History.EMPTY, List.of(target));

        assertThat(progress.hitBy(new Place("A", new LineRange(start, end))).isPresent())
                .isEqualTo(hits);
        assertThat(progress.hitBy(new Place("B", new LineRange(start, end)))).isEmpty();
    }

    @Test
    void hunksDoneInAnyOrderGiveTheCommitAndOnlyDoneOnesArePriors() throws Exception {
        String after = "new\nnewer\na\nb\nC\nd\nf\n";
        new Folder(root)
                .write("A.java", "a\nb\nc\nd\ne\nf\n")
                .commit()
                .write("A.java", after)
                .commit()
                .write("A.java", after + "one hunk\n")
                .commit();

        Progress progress = Progress.start(onlyCommit());
        assertThat(progress.moment("").edits())
                .extracting(edit -> edit.change().after())
                .containsExactly(List.of("new", "newer"));
        progress = progress.after(progress.pending().get(1));
        assertThat(progress.after(progress.pending().get(0)).snapshot().text("A.java"))
                .isEqualTo(Text.of(after));
    }

    @Test
    void scoresARenameOnTheRealModel() throws Exception {
        Folder folder = new Folder(root);
        for (String name : List.of("fetch_user", "load_user")) {
            folder.write("a_users.py", "def " + name + "(user_id):\n    return db.get(user_id)\n")
                    .write(
                            "views.py",
                            "def show(user_id):\n    user = users." + name + "(user_id)\n    return render(user)\n")
                    .commit();
        }
        try (LocalModel model = LocalModel.load(ShippedPack.toRun())) {
            List<Step> steps = new Replay(
                            new Predictor(model.models(), new Tuning(0.5, 1000)), Replay.Scope.PROJECT, false)
                    .of(onlyCommit());

            assertThat(steps)
                    .extracting(Step::pending, Step::rank, Step::exactFlags)
                    .containsExactly(tuple(1, 1, 1), tuple(0, 0, 0));
        }
    }

    @Test
    void flagsAfterTheLastHunkCountAgainstPrecisionOnly() {
        Duration time = Duration.ofMillis(1500);
        List<Step> steps =
                List.of(new Step(2, 1, 2, 2, 1, time), new Step(1, 4, 1, 0, 0, time), new Step(0, 0, 1, 0, 0, time));

        assertThat(new Scores("x", steps).row())
                .isEqualTo("| x | 1 | 2 | 50% | 50% | 100% | 50% of 4 | 50% | 50% of 2 | 1.00 | 1.5 |");
    }

    private Commit onlyCommit() throws Exception {
        try (CommitPicker picker = new CommitPicker(root)) {
            List<Commit> commits = picker.commits().toList();
            assertThat(commits).hasSize(1);
            return commits.get(0);
        }
    }
}
