package dev.coedpilot.engine.follow.names;

import dev.coedpilot.engine.workspace.FileName;
import java.util.Optional;
import java.util.regex.Pattern;

/** The languages whose imports and scopes this package knows. */
enum Dialect {
    JAVA,
    PYTHON,
    GO,
    /** JavaScript and TypeScript. */
    SCRIPT;

    private static final Pattern BUILT = Pattern.compile(
            "(?:^|/)(?:dist|_?vendor|vendored|third[_-]party|node_modules)/|[.-](?:umd|min|bundle|pb)\\.\\w+$");

    /** Empty also for a file that is built or copied. */
    static Optional<Dialect> of(String path) {
        return Optional.ofNullable(
                        switch (FileName.of(path).extension()) {
                            case "java" -> JAVA;
                            case "py" -> PYTHON;
                            case "go" -> GO;
                            case "js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts" -> SCRIPT;
                            default -> null;
                        })
                .filter(unused -> !BUILT.matcher(path).find());
    }

    /** Whether the files of a folder see each other's declarations. */
    boolean hasPackages() {
        return this == JAVA || this == GO;
    }
}
