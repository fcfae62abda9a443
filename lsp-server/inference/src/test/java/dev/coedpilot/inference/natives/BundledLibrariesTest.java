package dev.coedpilot.inference.natives;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.testing.Folder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BundledLibrariesTest {
    @Test
    void onlyAnOldTemporaryFolderWithOurLibrariesIsALeftover(@TempDir Path root) throws IOException {
        new Folder(root)
                .write("tmp1/libc10.so", "left over")
                .write("tmp2/libc10.so", "being written")
                .write("tmp3/libc10.so", "another program's")
                .write("tmp3/libcublas.so", "another program's")
                .write("2.1.0-cpu/libc10.so", "another program's");
        for (String old : List.of(
                "tmp1/libc10.so",
                "tmp1",
                "tmp2",
                "tmp3/libc10.so",
                "tmp3/libcublas.so",
                "tmp3",
                "2.1.0-cpu/libc10.so",
                "2.1.0-cpu")) {
            Files.setLastModifiedTime(root.resolve(old), FileTime.fromMillis(0));
        }
        BundledLibraries.removeLeftovers(root, List.of("libc10.so"));

        assertThat(root.toFile().list()).containsExactlyInAnyOrder("tmp2", "tmp3", "2.1.0-cpu");
        assertThat(root.resolve("tmp3").toFile().list()).hasSize(2);
    }
}
