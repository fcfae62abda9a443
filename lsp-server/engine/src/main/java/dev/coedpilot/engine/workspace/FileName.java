package dev.coedpilot.engine.workspace;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The last part of a path. */
public record FileName(String name) {
    private static final Set<String> CODE = Set.of(
            "java", "kt", "go", "py", "js", "jsx", "mjs", "cjs", "ts", "tsx", "rs", "c", "h", "cc", "cpp", "hpp", "cs",
            "rb", "php");

    private static final Pattern TEST = Pattern.compile("(^|[/._-])(tests?|specs?|testing)[/._-]|Tests?\\.");

    private static final Pattern COPIED_OR_BUILT = Pattern.compile(
            "(^|/)(_?vendor|vendored|third[_-]party|node_modules|dist)/|\\.(umd|min|bundle|pb)\\.[^/]*$"
                    + "|[.-](umd|min|bundle|esm|cjs|iife)(\\.\\w+)?\\.[cm]?js$",
            Pattern.CASE_INSENSITIVE);

    public static FileName of(String path) {
        return new FileName(path.substring(path.lastIndexOf('/') + 1));
    }

    /** All that comes before the name, with its last slash. */
    public static String folder(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }

    /** By the usual names of test files and their folders. */
    public static boolean isTest(String path) {
        return TEST.matcher(path).find();
    }

    /** Whether it seems to be a copy of others' code or a build's product. A project's own may have such a path too. */
    public static boolean isCopiedOrBuilt(String path) {
        return COPIED_OR_BUILT.matcher(path).find();
    }

    /** In lower case and without the dot; empty if there is none. */
    public String extension() {
        int dot = name.lastIndexOf('.');
        return dot <= 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
    }

    /** Whether it is in a language that the model has learned. */
    public boolean isCode() {
        return CODE.contains(extension());
    }

    /** The name up to its first dot. */
    public String stem() {
        int dot = name.indexOf('.', 1);
        return dot < 0 ? name : name.substring(0, dot);
    }
}
