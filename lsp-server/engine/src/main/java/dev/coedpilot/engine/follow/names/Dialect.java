package dev.coedpilot.engine.follow.names;

import dev.coedpilot.engine.workspace.FileName;
import java.util.Optional;

/** The languages whose imports and scopes this package knows. */
enum Dialect {
    JAVA,
    PYTHON,
    GO,
    /** JavaScript and TypeScript. */
    SCRIPT;

    static Optional<Dialect> of(String path) {
        return Optional.ofNullable(
                switch (FileName.of(path).extension()) {
                    case "java" -> JAVA;
                    case "py" -> PYTHON;
                    case "go" -> GO;
                    case "js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts" -> SCRIPT;
                    default -> null;
                });
    }

    /** Whether the files of a folder see each other's declarations. */
    boolean hasPackages() {
        return this == JAVA || this == GO;
    }
}
