package dev.coedpilot.engine.follow.literals;

import dev.coedpilot.engine.workspace.FileName;
import java.util.Set;
import java.util.regex.Pattern;

/** What a file is for, as far as its path tells. */
enum Role {
    CODE,
    CONFIG,
    TEST,
    DOCS,
    /** It is built, copied or tells of the past, so it rightly keeps old texts. */
    FROZEN;

    private static final Pattern FROZEN_PATH = Pattern.compile(
            "(^|/)(\\.changeset|changelogs?(\\.d)?|release[_-]?notes"
                    + "|blog|_posts|versioned_docs)/"
                    + "|(^|/)(change[_-]?log|changes|history|news|releases|release[_-]?notes|whats[_-]?new|upgrad(e|ing)"
                    + "|migrati(on|ng))([._-][^/]*)?(?<=\\.(md|mdx|rst|txt|adoc|html|xml))$"
                    + "|(^|/)(changelog|changes|news|history)$|(^|/)(npm-shrinkwrap\\.json|[^/]*\\.lockfile)$",
            Pattern.CASE_INSENSITIVE);
    private static final Set<String> PROSE = Set.of("md", "mdx", "markdown", "rst", "adoc", "txt", "html", "htm");
    private static final Set<String> OTHER_CODE =
            Set.of("mts", "cts", "pyi", "vue", "svelte", "scala", "swift", "groovy", "dart", "lua");

    static Role of(String path) {
        if (FileName.isCopiedOrBuilt(path) || FROZEN_PATH.matcher(path).find()) {
            return FROZEN;
        }
        if (isCode(path)) {
            return FileName.isTest(path) ? TEST : CODE;
        }
        if (FileName.isTest(FileName.folder(path)) && !path.contains("docs/")) {
            return TEST;
        }
        return isProse(path) ? DOCS : CONFIG;
    }

    static boolean isCode(String path) {
        return FileName.of(path).isCode()
                || OTHER_CODE.contains(FileName.of(path).extension());
    }

    static boolean isProse(String path) {
        return PROSE.contains(FileName.of(path).extension());
    }

    /** Whether texts originate there, rather than being repeated. */
    boolean defines() {
        return this == CODE || this == CONFIG;
    }
}
