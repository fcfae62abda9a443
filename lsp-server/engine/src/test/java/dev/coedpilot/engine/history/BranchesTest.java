package dev.coedpilot.engine.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.engine.workspace.Checkouts;
import dev.coedpilot.engine.workspace.Exclusions;
import dev.coedpilot.engine.workspace.WorkingTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which changes are the user's own, on a branch {@code work} from which {@code main} has moved on. */
class BranchesTest {
    private static final String SHARED = "one\n1\n2\n3\ntwo\n4\n5\n6\nthree\n";
    private static final String OWN_COMMIT = "shared.py: [one] -> [ours]";

    @TempDir
    Path root;

    @TempDir
    Path elsewhere;

    private Folder folder;

    @BeforeEach
    void branchOff() {
        folder = new Folder(root);
        folder.git("init", "-q", "-b", "main");
        folder.git("config", "user.name", "test");
        folder.git("config", "user.email", "test@example.invalid");
        folder.write("shared.py", SHARED).write("other.py", "old\n").commit().git("branch", "work");
        folder.write("shared.py", SHARED.replace("one", "theirs").replace("two", "2nd"))
                .write("other.py", "new\n")
                .write("added.py", "added\n")
                .commit()
                .git("checkout", "-q", "work");
        folder.write("shared.py", SHARED.replace("one", "ours")).commit();
    }

    @Test
    void whatTheBaseHasGainedIsNoEdit() {
        folder.git("branch", "--set-upstream-to=main");

        assertThat(List.of(
                        "main",
                        "main...",
                        "main...HEAD",
                        "main..@",
                        "@{u}",
                        "work@{upstream}...",
                        "HEAD@{U}",
                        "main~1"))
                .allSatisfy(base -> assertThat(edits(root, base)).containsExactly(OWN_COMMIT));
        assertThat(edits(root, "main^{tree}")).contains("other.py: [new] -> [old]");
    }

    @Test
    void aBaseThatCannotBeFoundIsNamed() {
        assertRefused(root, "@{u}", "the branch work has no upstream");
        assertRefused(root, "HEAD...main", "must end at HEAD");
        assertRefused(root, "nowhere...", "unknown revision: nowhere");
        folder.git("checkout", "-q", "--detach");
        assertRefused(root, "@{u}", "HEAD is on no branch");
        folder.git("checkout", "-q", "--orphan", "apart");
        folder.write("apart.py", "x\n").commit();
        assertRefused(root, "main", "main and HEAD have no common ancestor");
    }

    @Test
    void aShallowCloneServesOnlyForWhatItCanTell() {
        folder.git("tag", "fork", "main~1");
        folder.git(
                "clone", "-q", "--depth=1", "--no-single-branch", root.toUri().toString(), elsewhere.toString());
        new Folder(elsewhere).git("fetch", "-q", "--depth=1", "origin", "tag", "fork");

        assertRefused(elsewhere, "origin/main", "git fetch --unshallow");
        assertThat(edits(elsewhere, "fork")).containsExactly(OWN_COMMIT);
        assertThat(edits(elsewhere, "@{u}")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"merge, merge, 7", "rebase, diff3, 7", "cherry-pick, zdiff3, 12", "merge, diff3, 4"})
    void neitherAConflictNorWhatWasMergedInIsAnEdit(String command, String style, int markerSize) {
        folder.write(".git/info/attributes", "* conflict-marker-size=" + markerSize + "\n");
        folder.git("config", "merge.conflictStyle", style);
        runIntoConflict(command + " main");
        assertThat(edits(root, "HEAD")).isEmpty();
        assertThat(List.of(0, 1, 4))
                .noneMatch(line ->
                        input(root, "HEAD").isOpenToChange(new Place("shared.py", new LineRange(line, line + 1))));

        folder.write("shared.py", folder.read("shared.py").replace("three", "3rd"));
        assertThat(edits(root, "HEAD")).containsExactly("shared.py: [three] -> [3rd]");

        folder.write("shared.py", SHARED.replace("one", "both").replace("two", "2nd"))
                .write("other.py", "mine\n")
                .git("add", "-A");
        assertThat(edits(root, "HEAD")).containsExactly("other.py: [new] -> [mine]");
    }

    @Test
    void aBaseThatIsBeingMergedInCountsAsMerged() {
        runIntoConflict("merge main");
        assertThat(edits(root, "main")).isEmpty();
        folder.write("shared.py", SHARED.replace("one", "ours").replace("two", "2nd"));
        assertThat(edits(root, "main")).containsExactly("shared.py: [theirs] -> [ours]");
    }

    @Test
    void withoutGitsRecordOfTheMergeNothingIsAnEdit() throws IOException {
        runIntoConflict("merge main");
        folder.write("other.py", "mine\n").write(".git/AUTO_MERGE", folder.git("rev-parse", "HEAD^{tree}"));
        assertThat(edits(root, "HEAD")).isEmpty();
        Files.delete(root.resolve(".git/AUTO_MERGE"));
        assertThat(edits(root, "HEAD")).isEmpty();
    }

    @Test
    void aStashIsTheUsersOwnButForItsConflicts() {
        folder.write("shared.py", SHARED.replace("one", "mine").replace("three", "3rd"))
                .git("stash", "-q");
        folder.git("checkout", "-q", "main");
        runIntoConflict("stash pop");

        assertThat(edits(root, "HEAD")).containsExactly("shared.py: [three] -> [3rd]");
    }

    @Test
    void changesToACommitThatARebaseStopsAtAreEdits() {
        folder.git("-c", "sequence.editor=printf 'edit work\\n' >", "rebase", "-q", "-i", "HEAD~1");
        folder.write("other.py", "mine\n").git("add", "-A");

        assertThat(edits(root, "HEAD")).containsExactly("other.py: [old] -> [mine]");
    }

    @Test
    void aLinkedTreeOfAReftableRepositoryHasItsOwnHead() {
        assumeTrue(
                folder.git("--list-cmds=builtins").lines().anyMatch("refs"::equals),
                "this git cannot migrate to reftables");
        folder.git("refs", "migrate", "--ref-format=reftable");
        folder.git("worktree", "add", "-q", elsewhere.toString(), "main");
        folder.git("branch", "--set-upstream-to=work", "main");
        Folder linked = new Folder(elsewhere).write("other.py", "linked\n");

        assertThat(edits(elsewhere, "HEAD")).containsExactly("other.py: [new] -> [linked]");
        assertThat(edits(elsewhere, "@{u}")).isEqualTo(edits(elsewhere, "@~1")).contains("other.py: [old] -> [linked]");
        try (Checkouts checkouts = new Checkouts()) {
            checkouts.watch(root);
            checkouts.watch(elsewhere);
            linked.git("commit", "-qam", "Change it");
            assertThat(checkouts.moved()).containsExactly(elsewhere);
            folder.git("commit", "-q", "--allow-empty", "-m", "Change nothing");
            assertThat(checkouts.moved()).containsExactly(root);
        }
        linked.git("-c", "alias.stop=!git cherry-pick work~1; true", "stop");
        linked.write("other.py", "again\n");
        assertThat(edits(elsewhere, "HEAD")).containsExactly("other.py: [linked] -> [again]");
    }

    private void runIntoConflict(String command) {
        assertThat(folder.git("-c", "alias.stop=!git " + command + "; true", "stop"))
                .contains("CONFLICT");
    }

    private static void assertRefused(Path top, String base, String cause) {
        assertThatThrownBy(() -> edits(top, base))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
    }

    private static PredictionInput input(Path top, String base) {
        try (WorkingTree git = WorkingTree.open(top)) {
            return UncommittedChanges.since(base, git, Exclusions.NONE, UTF_8).asInput("");
        }
    }

    private static List<String> edits(Path top, String base) {
        return input(top, base).edits().stream()
                .map(edit -> edit.path() + ": " + edit.change().before() + " -> "
                        + edit.change().after())
                .toList();
    }
}
