package dev.coedpilot.server.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coedpilot.engine.fix.ChangeSet;
import dev.coedpilot.engine.symbols.rules.CompilerError;
import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.FileLine;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.engine.workspace.ProjectFolder;
import dev.coedpilot.server.patch.PatchWriter;
import dev.coedpilot.server.patch.Plan;
import dev.coedpilot.server.patch.PlannedFix;
import dev.coedpilot.server.patch.WorkingFiles;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Given fixes, and a shell command that finds errors by their words. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "The commands are for a POSIX shell")
class VerificationTest {
    private static final String CODE = "start()\r\nold(a)\r\nuse(b)\r\nstale()\r\nend(b)";

    @TempDir
    Path root;

    private Folder folder;
    private WorkingFiles files;
    private final List<String> notes = new ArrayList<>();

    @BeforeEach
    void writeTheProject() {
        folder = new Folder(root).write("a.py", CODE).write("b.py", "other()\n");
        files = new WorkingFiles(root, new ProjectFolder(root).scan(Cancellation.NEVER));
    }

    @Test
    void takesBackOnlyTheFixWithANewErrorThoughLinesShift() {
        Verification.Outcome outcome = check(
                errorsAt("stale", "bad"),
                known(0, "start()", "one()", "two()"),
                known(1, "old(a, bad)"),
                known(2, "use(b, 1)"));

        assertThat(folder.read("a.py"))
                .isEqualTo("start()\r\none()\r\ntwo()\r\nold(a)\r\nuse(b, 1)\r\nstale()\r\nend(b)");
        assertThat(notes).hasSize(2).startsWith("Took back the fix at a.py:2 (a.py:4: no bad)");
        assertThat(notes.get(1)).endsWith("still reports 1 error.");
        assertThat(outcome.errors()).containsExactly(new CompilerError("a.py", 5, "no stale"));
    }

    @Test
    void anErrorThatIsStillOnAFixedLineIsNotNew() {
        check(errorsAt("old"), known(1, "first()", "old(a, 1)"));

        assertThat(folder.read("a.py")).contains("old(a, 1)");
    }

    @Test
    void errorsThatEarlierOnesHidBlameNoRename() {
        check(errorsAt("old") + "grep -q old a.py || { " + errorsAt("stale", "(a)") + "}", known(1, "fresh(a)"));

        assertThat(folder.read("a.py")).isEqualTo(CODE.replace("old", "fresh"));
        assertThat(notes).last().asString().contains("may have hidden", "a.py:4");
    }

    @Test
    void aBadFixThatAnotherHidIsFoundByTheNextRun() {
        check(
                errorsAt("worse") + "grep -q worse a.py || { " + errorsAt("bad") + "}",
                known(0, "start(worse)"),
                known(1, "old(bad)"),
                known(2, "use(b, 1)"));

        assertThat(folder.read("a.py")).isEqualTo(CODE.replace("use(b)", "use(b, 1)"));
    }

    @Test
    void aFixIsTakenBackWithItsImport() {
        Replacement newImport = new Replacement(LineRange.gapBefore(0), List.of("import tools"));
        Replacement use = new Replacement(new LineRange(1, 2), List.of("old(tools.bad)"));

        check(
                errorsAt("bad"),
                new PlannedFix(
                        new Place("a.py", use.range()),
                        1,
                        true,
                        ChangeSet.of("a.py", files.snapshot().text("a.py"), List.of(use, newImport))));

        assertThat(folder.read("a.py")).isEqualTo(CODE);
    }

    @Test
    void anErrorElsewhereThatNamesWhatAFixRemovedIsItsFault() {
        check(
                errorsAt("stale") + "grep -q 'use(b' a.py || echo 'a.py:5: error: b is not set up'",
                known(1, "old(a, 1)"),
                known(2, "use()"));

        assertThat(folder.read("a.py")).isEqualTo(CODE.replace("old(a)", "old(a, 1)"));
    }

    @Test
    void ifTheBuildPassedAnyNewErrorTakesBackTheGuessesFirst() {
        PlannedFix guess = known(2, "use(b, 1)");

        check(
                "! grep -q 'b, 1' a.py || echo 'b.py:1: error: something'",
                known(1, "old(a, 2)"),
                new PlannedFix(guess.place(), 1, false, guess.changes()));

        assertThat(folder.read("a.py")).isEqualTo(CODE.replace("old(a)", "old(a, 2)"));
        assertThat(notes).last().asString().endsWith("passes.");
    }

    @Test
    void aBuildThatPassedAndNowFailsUnreadablyTakesBackEverything() {
        Verification.Outcome outcome = check("! grep -q bad a.py", known(1, "old(bad)"));

        assertThat(folder.read("a.py")).isEqualTo(CODE);
        assertThat(outcome.failure()).get().asString().contains("exited with 1");
    }

    @Test
    void aFileThatChangedMeanwhileIsNotOverwritten() {
        check(errorsAt("bad") + "! grep -q bad a.py || printf '\\nmine' >> a.py", known(1, "old(bad)"));

        assertThat(folder.read("a.py")).isEqualTo(CODE.replace("old(a)", "old(bad)") + "\nmine");
        assertThat(notes.get(0)).contains("a.py", "has changed since");
    }

    @Test
    void aFixIsTakenBackInARenamedFile() {
        check(errorsAt("bad", "other"), new Plan(List.of(known(1, "old(bad)")), Map.of("a.py", "c.py")));

        assertThat(folder.read("c.py")).isEqualTo(CODE);
    }

    @Test
    void aProjectThatBuiltGetsItsFileNamesBackWithTheLastFix() {
        check(errorsAt("bad"), new Plan(List.of(known(1, "old(bad)")), Map.of("a.py", "c.py")));

        assertThat(root.toFile().list()).containsExactlyInAnyOrder("a.py", "b.py");
        assertThat(folder.read("a.py")).isEqualTo(CODE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            no-such-build-tool    | cannot be run; it said:
            echo oops; exit 3     | exited with 3, but printed no error with a path and a line; it said: oops
            cat; exit 1           | it printed nothing
            """)
    void aCommandThatCannotBeUsedIsNamed(String command, String cause) {
        assertThatThrownBy(() -> check(command))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(command, cause);
    }

    @Test
    void aCommandThatHangsIsKilledWithWhatItStarted() {
        BuildCommand build = new BuildCommand("sleep 600 & echo $! > pid; wait", root, Duration.ofSeconds(2));

        assertThatThrownBy(() -> build.run(notes::add)).hasMessageContaining("was stopped after 2 s");
        // An ended process has no command, even while nothing has collected it.
        assertThat(ProcessHandle.of(Long.parseLong(folder.read("pid").strip()))
                        .map(child -> child.onExit()
                                .completeOnTimeout(child, 2, TimeUnit.SECONDS)
                                .join())
                        .flatMap(child -> child.info().command()))
                .isEmpty();
    }

    @Test
    void ofEndlessOutputTheStartAndTheEndAreRead() {
        String command = "echo 'a.py:1: error: first'; head -c 13000000 /dev/zero; echo; echo 'a.py:2: error: last'";

        assertThat(new BuildCommand(command, root, Duration.ofMinutes(1))
                        .run(notes::add)
                        .errors())
                .extracting(CompilerError::message)
                .containsExactly("first", "last");
        assertThat(notes).singleElement().asString().contains("printed too much");
    }

    private static String errorsAt(String... words) {
        return Stream.of(words)
                .map(word -> "grep -nF '" + word + "' *.py | cut -d: -f1,2 | sed 's/$/: error: no " + word + "/'; ")
                .collect(Collectors.joining());
    }

    private PlannedFix known(int line, String... lines) {
        Place place = new FileLine("a.py", line).asLine();
        return new PlannedFix(
                place,
                1,
                true,
                ChangeSet.of(
                        "a.py",
                        files.snapshot().text("a.py"),
                        List.of(new Replacement(place.range(), List.of(lines)))));
    }

    private Verification.Outcome check(String command, PlannedFix... fixes) {
        return check(command, new Plan(List.of(fixes), Map.of()));
    }

    private Verification.Outcome check(String command, Plan plan) {
        Verification verification =
                new Verification(new BuildCommand(command, root, Duration.ofMinutes(1)), notes::add);
        List<CompilerError> before = verification.errorsIn(files.snapshot());
        PatchWriter.write(root, files.updates(Plan.NOTHING, plan));
        return verification.check(plan, files, before, project -> List.of());
    }
}
