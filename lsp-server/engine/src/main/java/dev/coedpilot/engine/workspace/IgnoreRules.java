package dev.coedpilot.engine.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coedpilot.engine.text.FileContent;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.jgit.ignore.IgnoreNode;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Git's ignore rules as they hold in one folder: a chain from the innermost file of rules outwards. */
final class IgnoreRules {
    private static final Logger LOG = LoggerFactory.getLogger(IgnoreRules.class);
    private static final IgnoreRules NONE = new IgnoreRules(null, Path.of(""), new IgnoreNode(), "");

    private final @Nullable IgnoreRules outer;
    private final Path base;
    private final IgnoreNode rules;
    private final String source;

    private IgnoreRules(@Nullable IgnoreRules outer, Path base, IgnoreNode rules, String source) {
        this.source = source;
        this.outer = outer;
        this.base = base;
        this.rules = rules;
    }

    /** The rules that reach {@code root} from outside: those of the user, the repository and the folders above. */
    static IgnoreRules around(Path root) {
        Optional<Path> top = WorkingTree.topOf(root);
        if (top.isEmpty()) {
            return NONE;
        }
        Path folder = top.get();
        IgnoreRules rules = NONE;
        for (Path file : WorkingTree.excludeFiles(folder)) {
            rules = rules.with(file, folder);
        }
        while (!folder.equals(root)) {
            rules = rules.entering(folder);
            folder = folder.resolve(root.getName(folder.getNameCount()));
            if (rules.ignoresFolder(folder)) {
                return NONE; // The user opened it all the same, so it is a project of its own.
            }
        }
        return rules;
    }

    /** All the text that they come from. Rules with the same one decide alike. */
    String source() {
        return source;
    }

    IgnoreRules entering(Path folder) {
        return with(folder.resolve(".gitignore"), folder);
    }

    boolean ignoresFolder(Path folder) {
        return ignores(folder, true);
    }

    boolean ignoresFile(Path file) {
        return ignores(file, false);
    }

    private boolean ignores(Path path, boolean isFolder) {
        if (outer == null) {
            return false;
        }
        Boolean verdict =
                rules.checkIgnored(base.relativize(path).toString().replace(File.separatorChar, '/'), isFolder);
        return verdict == null ? outer.ignores(path, isFolder) : verdict;
    }

    private IgnoreRules with(Path file, Path folder) {
        if (!Files.isRegularFile(file)) {
            return this;
        }
        IgnoreNode parsed = new IgnoreNode();
        String content = "";
        try {
            content = FileContent.decode(Files.readAllBytes(file))
                    .map(read -> read.raw().content())
                    .orElse("");
            parsed.parse(file.toString(), new ByteArrayInputStream(content.getBytes(UTF_8)));
        } catch (IOException e) {
            LOG.warn("Cannot read {}: {}", file, e.toString());
        }
        return new IgnoreRules(this, folder, parsed, String.join("\0", source, folder.toString(), content));
    }
}
