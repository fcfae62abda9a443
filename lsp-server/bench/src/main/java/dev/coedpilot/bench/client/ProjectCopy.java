package dev.coedpilot.bench.client;

import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.engine.workspace.ProjectFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
        return of(texts);
    }

    public static ProjectCopy of(Map<String, Text> texts) throws IOException {
        Path root = Files.createTempDirectory("coedpilot-bench").toRealPath();
        ProjectCopy copy =
                new ProjectCopy(root, texts.keySet().stream().map(root::resolve).toList());
        copy.change(Map.of(), texts);
        commit(root);
        return copy;
    }

    /** Writes and deletes the files in which two versions differ, and commits nothing. */
    public void change(Map<String, Text> from, Map<String, Text> to) throws IOException {
        for (String path : from.keySet()) {
            if (!to.containsKey(path)) {
                Files.delete(root.resolve(path));
            }
        }
        for (Map.Entry<String, Text> entry : to.entrySet()) {
            if (!entry.getValue().equals(from.get(entry.getKey()))) {
                Path file = root.resolve(entry.getKey());
                Files.createDirectories(file.getParent());
                Files.writeString(file, String.join("\n", entry.getValue().lines()) + "\n");
            }
        }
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
