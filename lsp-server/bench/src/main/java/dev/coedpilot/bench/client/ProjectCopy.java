package dev.coedpilot.bench.client;

import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.engine.workspace.ProjectFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.api.errors.GitAPIException;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.util.FileUtils;

/** A temporary repository of the files that the server would read in a folder, in the form that {@link Buffer} needs. */
public record ProjectCopy(Path root, List<Path> files) implements AutoCloseable {
    public static ProjectCopy of(Path folder) throws IOException {
        Map<String, Text> texts =
                new ProjectFolder(folder).scan(Cancellation.NEVER).files();
        if (texts.isEmpty()) {
            throw new BadInputException("no source files in " + folder);
        }
        Path root = Files.createTempDirectory("coedpilot-bench").toRealPath();
        List<Path> files = new ArrayList<>();
        for (Map.Entry<String, Text> entry : texts.entrySet()) {
            Path file = root.resolve(entry.getKey());
            Files.createDirectories(file.getParent());
            files.add(Files.writeString(file, String.join("\n", entry.getValue().lines()) + "\n"));
        }
        commit(root);
        return new ProjectCopy(root, List.copyOf(files));
    }

    /** The server has more to do in a repository, as it watches {@code HEAD}. */
    private static void commit(Path root) throws IOException {
        PersonIdent nobody = new PersonIdent("coedpilot-bench", "");
        try (Git git = Git.init().setDirectory(root.toFile()).call()) {
            git.add().addFilepattern(".").call();
            git.commit()
                    .setMessage("Copy the project")
                    .setAuthor(nobody)
                    .setCommitter(nobody)
                    .setSign(false)
                    .setNoVerify(true)
                    .call();
        } catch (GitAPIException e) {
            throw new IOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        FileUtils.delete(root.toFile(), FileUtils.RECURSIVE);
    }
}
