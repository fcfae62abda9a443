package dev.coedpilot.engine.secrets;

import java.util.Locale;
import java.util.regex.Pattern;

/** How a file writes its values, as far as its name tells. */
enum FileKind {
    /** Values stand in quotes, and other words are names. JSON and XML count too. */
    CODE,
    /** Code that is named for its secrets, so that any literal in it may be one. */
    SECRET_CODE,
    /** Values may stand bare. */
    SETTINGS,
    /** Prose, or text from an unknown file, which may quote any of the others. */
    ANY;

    private static final Pattern SETTINGS_NAME = Pattern.compile("\\.?[^.]*|(docker|container)file.*"
            + "|.*\\.(ya?ml|properties|ini|cfg|conf|cnf|toml|env|sh|bash|zsh|bat|cmd|mk|service|http|xcconfig"
            + "|example|sample|template|tpl|dist|local|j2)");
    private static final Pattern PROSE_NAME = Pattern.compile("|.*\\.(md|mdx|txt|rst|adoc)");
    private static final Pattern SECRET_NAME = Pattern.compile(
            "([a-z]+[._-])?(secrets?|credentials|creds|passwords|api_?keys)([._-](?!test|spec)[a-z]+)?\\.\\w+");

    static FileKind of(String path) {
        String name = path.substring(path.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
        if (PROSE_NAME.matcher(name).matches()) {
            return ANY;
        }
        if (SETTINGS_NAME.matcher(name).matches()) {
            return SETTINGS;
        }
        return SECRET_NAME.matcher(name).matches() && !name.startsWith("test") ? SECRET_CODE : CODE;
    }
}
