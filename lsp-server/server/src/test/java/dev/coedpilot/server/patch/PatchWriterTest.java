package dev.coedpilot.server.patch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.engine.text.FileContent;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.workspace.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class PatchWriterTest {
    @TempDir
    Path root;

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no file modes")
    void swapsInAWholeNewFileWithTheOldMode() throws IOException {
        Folder folder = new Folder(root).write("run.sh", "old\n");
        Files.setPosixFilePermissions(root.resolve("run.sh"), PosixFilePermissions.fromString("rwxrw----"));

        try (InputStream earlierReader = Files.newInputStream(root.resolve("run.sh"))) {
            PatchWriter.write(root, List.of(patch("run.sh")));
            assertThat(earlierReader).hasContent("old");
        }
        assertThat(folder.read("run.sh")).isEqualTo("new\n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(root.resolve("run.sh"))))
                .isEqualTo("rwxrw----");
        assertThat(root.toFile().list()).containsExactly("run.sh");
    }

    @Test
    void writesNoFileIfAnotherHasChanged() {
        new Folder(root).write("a", "old\n").write("b", "saved just now\n");

        checkNothingIsWritten("b changed while");
        assertThat(new Folder(root).read("b")).isEqualTo("saved just now\n");
    }

    @Test
    void writesNoFileIfAnotherCannotBeWritten() {
        new Folder(root).write("a", "old\n").write("b/folder in its place", "");

        checkNothingIsWritten("cannot apply the suggestions");
    }

    @Test
    void aRenameOverAnExistingFileUndoesTheOthers() {
        Folder folder = new Folder(root).write("a", "old\n").write("b", "old\n").write("taken", "mine\n");
        FileUpdate edit = patch("a");

        assertThatThrownBy(() -> PatchWriter.write(
                        root,
                        List.of(
                                new FileUpdate("a", edit.before(), "free", edit.after()),
                                new FileUpdate("b", edit.before(), "taken", edit.after()))))
                .hasMessageContainingAll("taken exists already", "nothing was written");
        assertThat(root.toFile().list()).containsExactlyInAnyOrder("a", "b", "taken");
        assertThat(List.of(folder.read("a"), folder.read("taken"))).containsExactly("old\n", "mine\n");
    }

    private void checkNothingIsWritten(String cause) {
        assertThatThrownBy(() -> PatchWriter.write(root, List.of(patch("a"), patch("b"))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(cause, "nothing was written");
        assertThat(new Folder(root).read("a")).isEqualTo("old\n");
        assertThat(root.toFile().list()).containsExactlyInAnyOrder("a", "b");
    }

    private static FileUpdate patch(String path) {
        FileContent old = FileContent.decode("old\n".getBytes(UTF_8)).orElseThrow();
        return new FileUpdate(
                path, old, path, old.replace(List.of(new Replacement(new LineRange(0, 1), List.of("new")))));
    }
}
