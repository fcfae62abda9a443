package dev.coedpilot.engine.symbols.rules;

import dev.coedpilot.engine.syntax.Use;
import java.util.regex.Pattern;

/**
 * An error that was not there before the user's edits.
 *
 * @param line from 0, in the present text
 * @param message empty if it is not known
 */
public record CompilerError(String path, int line, String message) {
    boolean isAt(Use use) {
        return path.equals(use.file().path())
                && line == use.file().lineOf(use.name().start());
    }

    public boolean mentions(String name) {
        return !name.isEmpty()
                && Pattern.compile("(?<![\\w$])" + Pattern.quote(name) + "(?![\\w$])")
                        .matcher(message)
                        .find();
    }
}
