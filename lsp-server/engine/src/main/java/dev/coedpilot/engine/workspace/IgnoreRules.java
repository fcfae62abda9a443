package dev.coedpilot.engine.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coedpilot.engine.text.FileContent;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jgit.ignore.IgnoreNode;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Git's ignore rules as they hold in one folder: a chain from the innermost file of rules outwards. Beyond git, they
 * keep out the files that are secret by their path, as only they know where the project starts.
 */
final class IgnoreRules {
    private static final Logger LOG = LoggerFactory.getLogger(IgnoreRules.class);

    private final Path top;
    private final boolean ignoresCase;
    private final @Nullable IgnoreRules outer;
    private final Path base;
    private final IgnoreNode rules;
    private final String source;

    /** Without any of git's. */
    private IgnoreRules(Path top, boolean ignoresCase) {
        this.top = top;
        this.ignoresCase = ignoresCase;
        outer = null;
        base = top;
        rules = new IgnoreNode();
        source = top + "\0" + ignoresCase;
    }

    private IgnoreRules(IgnoreRules outer, Path base, IgnoreNode rules, String source) {
        top = outer.top;
        ignoresCase = outer.ignoresCase;
        this.outer = outer;
        this.base = base;
        this.rules = rules;
        this.source = source;
    }

    /** The rules that reach {@code root} from outside: those of the user, the repository and the folders above. */
    static IgnoreRules around(Path root) {
        return around(root, System.getenv());
    }

    static IgnoreRules around(Path root, Map<String, String> environment) {
        Optional<Path> top = WorkingTree.topOf(root);
        if (top.isEmpty()) {
            return new IgnoreRules(root, /* ignoresCase= */ false);
        }
        IgnoreRules rules = ofRepository(top.get(), environment);
        for (Path folder = top.get(); !folder.equals(root); ) {
            rules = rules.withGitignoreOf(folder);
            folder = folder.resolve(root.getName(folder.getNameCount()));
            if (rules.ignoresFolder(folder)) {
                // The user opened it all the same, so it is a project of its own.
                return new IgnoreRules(root, rules.ignoresCase);
            }
        }
        return rules;
    }

    private static IgnoreRules ofRepository(Path top, Map<String, String> environment) {
        GitSettings settings = new GitSettings(top, environment);
        IgnoreRules rules = new IgnoreRules(top, settings.ignoresCase());
        for (Path file : settings.excludeFiles()) {
            rules = rules.with(file, top);
        }
        return rules;
    }

    /** All the text that they come from. Rules with the same one decide alike. */
    String source() {
        return source;
    }

    /** In a plain folder of repositories, each has its own rules. */
    IgnoreRules entering(Path folder) {
        boolean startsRepository = !folder.equals(top) && Files.exists(folder.resolve(".git"));
        return (startsRepository ? ofRepository(folder, System.getenv()) : this).withGitignoreOf(folder);
    }

    private IgnoreRules withGitignoreOf(Path folder) {
        return with(folder.resolve(".gitignore"), folder);
    }

    boolean ignoresFolder(Path folder) {
        return ignores(folder, true);
    }

    boolean ignoresFile(Path file) {
        return SourceFilter.isSecretByFolder(GitSettings.slashed(top.relativize(file))) || ignores(file, false);
    }

    private boolean ignores(Path path, boolean isFolder) {
        if (outer == null) {
            return false;
        }
        Boolean verdict = rules.checkIgnored(folded(GitSettings.slashed(base.relativize(path))), isFolder);
        return verdict == null ? outer.ignores(path, isFolder) : verdict;
    }

    private String folded(String text) {
        return ignoresCase ? text.toLowerCase(Locale.ROOT).replace("[:upper:]", "[:lower:]") : text;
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
            parsed.parse(
                    file.toString(), new ByteArrayInputStream(folded(content).getBytes(UTF_8)));
        } catch (IOException e) {
            LOG.warn("Cannot read {}: {}", file, e.toString());
        }
        return new IgnoreRules(this, folder, parsed, String.join("\0", source, folder.toString(), content));
    }
}
