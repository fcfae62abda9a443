package dev.coedpilot.server.finish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.predict.Suggestion;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.symbols.KnownInput;
import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.FileLine;
import dev.coedpilot.engine.workspace.ProjectFolder;
import dev.coedpilot.engine.workspace.Snapshot;
import dev.coedpilot.server.patch.Plan;
import dev.coedpilot.server.patch.WorkingFiles;
import dev.coedpilot.server.report.ListedPlace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlannerTest {
    @TempDir
    Path root;

    private final List<String> notes = new ArrayList<>();

    @Test
    void aFlaggedGuessIsWrittenOnlyClearOfKnownPlaces() {
        String calls = "import mail\nmail.send(1)\nlog(1)\n\n\ndef post(strict):\n    mail.send(2)\n";
        Folder folder =
                new Folder(root).write("mail.py", "def send(to):\n    pass\n").write("a.py", calls);
        Snapshot before = new ProjectFolder(root).scan(Cancellation.NEVER);
        folder.write("mail.py", "def send(to, strict):\n    pass\n");
        WorkingFiles files = new WorkingFiles(root, new ProjectFolder(root).scan(Cancellation.NEVER));

        Plan plan = new Planner(files, notes::add)
                .plan(
                        KnownWork.of(new KnownInput(before, files.snapshot())).finish(),
                        Stream.of(1, 2, 6).map(line -> guess(line, files)).toList());

        assertThat(plan.appliedTo(files.snapshot()).text("a.py").content())
                .isEqualTo(calls.replace("log(1)", "guess()").replace("(2)", "(2, strict)"));
        assertThat(notes)
                .containsExactly(
                        "The suggestion at a.py:2 is left out, as it is a guess at a known place that has no safe text.",
                        "The suggestion at a.py:7 is left out, as it collides with a better one.");
    }

    @Test
    void noFileIsRenamedOverOneThatNoScanTakes() {
        new Folder(root)
                .write("A.java", "a\n")
                .write("B.java", "// @generated\n")
                .write("C.java", "c\n");
        WorkingFiles files = new WorkingFiles(root, new ProjectFolder(root).scan(Cancellation.NEVER));

        assertThat(new Planner(files, notes::add).freePaths(Map.of("A.java", "B.java", "C.java", "D.java")))
                .isEqualTo(Map.of("C.java", "D.java"));
        assertThat(notes).containsExactly("A.java is not renamed, as B.java exists.");
    }

    private static ListedPlace guess(int line, WorkingFiles files) {
        Location location = new Location(new FileLine("a.py", line).asLine(), 0.9, true, "", Optional.empty());
        return ListedPlace.guessed(
                new Suggestion(location, List.of(new Option(List.of("guess()"), 0.9))), files.snapshot());
    }
}
