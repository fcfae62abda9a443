package dev.coedpilot.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.bench.finish.Shop;
import dev.coedpilot.engine.testing.Folder;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.api.errors.GitAPIException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FinishCommandTest {
    @TempDir
    Path root;

    private final StringWriter out = new StringWriter();

    @Test
    void storedCasesAreScoredForTheirOwnProjectAlone() {
        Folder folder = new Folder(root);
        Shop.FILES.forEach((path, text) -> folder.write("project/" + path, text.content()));
        String project = root.resolve("project").toString();
        String cases = root.resolve("cases.json").toString();

        assertThat(run("finish", project, "--cases", cases, "--make", "--kinds", "rename_local", "--count", "2"))
                .isZero();
        assertThat(run("finish", project, "--cases", cases)).isZero();
        assertThat(out.toString())
                .contains("| all | 2 | 100.0% (2/2) | 100.0% (2/2) | 100.0% (2/2) | 0 | 100.0% (2/2) | 0.0% (0/2) |");

        folder.write("project/Other.java", "class Other {}\n");
        assertThat(run("finish", project, "--cases", cases)).isEqualTo(2);
        assertThat(out.toString()).contains("was made for other files");

        folder.write("cases.json", "{\"version\": 2}");
        assertThat(run("finish", project, "--cases", cases)).isEqualTo(2);
        assertThat(out.toString()).contains("is not a file of cases of version 1");
    }

    @Test
    void aCommitThatLeavesACallerBehindIsListed() throws GitAPIException {
        try (Git git = Git.init().setDirectory(root.toFile()).call()) {
            commit(git, "Start", "def add(a):\n    return a\n\n\nprint(add(1))\n");
            commit(git, "Rename it all", "def put(a):\n    return a\n\n\nprint(put(1))\n");
            commit(git, "Rename half", "def place(a):\n    return a\n\n\nprint(put(1))\n");
        }

        assertThat(run("finished", root.toString())).isZero();
        assertThat(out.toString())
                .contains("Rename half", "cart.py:5", "| all | 50.0% (1/2) |")
                .doesNotContain("Rename it all");
    }

    private void commit(Git git, String message, String content) throws GitAPIException {
        new Folder(root).write("cart.py", content);
        git.add().addFilepattern(".").call();
        git.commit().setMessage(message).setSign(false).call();
    }

    private int run(String... arguments) {
        PrintWriter both = new PrintWriter(out, true);
        return ReplayCommand.commandLine().setOut(both).setErr(both).execute(arguments);
    }
}
