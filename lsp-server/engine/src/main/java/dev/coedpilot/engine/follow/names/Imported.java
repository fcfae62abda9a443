package dev.coedpilot.engine.follow.names;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.workspace.FileName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One thing that a file imports.
 *
 * @param name what it is called in the file; {@code *} for all of a module's names, and empty if it binds none
 * @param token that name, or else what stands for it
 * @param module as it is written. In Java it ends with the name.
 */
record Imported(String name, Node token, Node statement, String module) {
    private static final Pattern QUOTED = Pattern.compile("['\"`]([^'\"`\\n]*)['\"`]");
    private static final Pattern DOTTED = Pattern.compile("(?:from|import)\\s+(?:static\\s+)?([\\w.$*]+)");
    private static final Set<String> AFTER_NAME = Set.of("", ",", "}", ")", ";", "from", "=");

    /** Any other {@code require} holds code, whose names are uses. */
    private static final Pattern PLAIN_REQUIRE =
            Pattern.compile("(?:[\\w$]+|\\{[^=]*})\\s*=\\s*require\\(\\s*['\"][^'\"]*['\"]\\s*\\)(?:\\.[\\w$]+)?");

    static List<Imported> in(SourceFile file, Dialect dialect) {
        // Python's are often under a condition or in a function.
        Stream<Node> statements = dialect == Dialect.PYTHON
                ? file.occurrences("import").stream()
                        .flatMap(word -> file.root().at(word.start()).parent().stream())
                        .filter(file.language()::isImport)
                        .distinct()
                : file.imports().stream();
        return statements
                .filter(statement -> dialect != Dialect.SCRIPT || isPlainInScript(statement))
                .flatMap(
                        statement -> (dialect == Dialect.GO ? packages(statement) : names(statement, dialect)).stream())
                .toList();
    }

    private static boolean isPlainInScript(Node statement) {
        return statement.text().startsWith("import")
                || statement.parts().stream().map(Node::text).allMatch(PLAIN_REQUIRE.asMatchPredicate());
    }

    /** Of an import's text. */
    static String moduleOf(String text) {
        return Stream.of(QUOTED, DOTTED)
                .flatMap(form -> form.matcher(text).results())
                .map(found -> found.group(1))
                .findFirst()
                .orElse("");
    }

    private static List<Imported> packages(Node statement) {
        return statement.subtree(node -> !node.isString()).stream()
                .filter(Node::isString)
                .map(path -> {
                    String module = moduleOf(path.text());
                    Node first = path.parent().orElseThrow().children().get(0);
                    String name = first.equals(path) ? packageName(module) : first.text();
                    return new Imported(name.equals(".") ? "*" : name, first, statement, module);
                })
                .toList();
    }

    /** By convention, as a library cannot be read. */
    private static String packageName(String module) {
        return FileName.of(module.replaceFirst("[/.]v\\d+$", "")).name().replaceAll("^go-|[-.]go$", "");
    }

    private static List<Imported> names(Node statement, Dialect dialect) {
        List<Node> tokens = statement.tokens();
        String text = statement.text();
        List<Imported> all = new ArrayList<>();
        for (int index = 1; index < tokens.size(); index++) {
            Node token = tokens.get(index);
            boolean isBound = (token.isName() || token.hasText("*"))
                    && AFTER_NAME.contains(
                            index + 1 < tokens.size() ? tokens.get(index + 1).text() : "")
                    && (dialect != Dialect.SCRIPT || !tokens.get(index - 1).hasText("."));
            if (isBound) {
                // Python binds the first name of a path.
                int first = index;
                while (dialect == Dialect.PYTHON
                        && first > 2
                        && tokens.get(first - 1).hasText(".")) {
                    first -= 2;
                }
                String module =
                        moduleOf(dialect == Dialect.SCRIPT ? text.substring(token.start() - statement.start()) : text);
                all.add(new Imported(tokens.get(first).text(), tokens.get(first), statement, module));
            }
        }
        return all.isEmpty() ? List.of(new Imported("", statement, statement, moduleOf(text))) : all;
    }

    boolean isAtTopLevel() {
        return statement.parent().flatMap(Node::parent).isEmpty();
    }

    /** Whether the lines of its list are joined by backslashes, or the list unpacks a member of the module. */
    boolean isInOddList() {
        return statement.text().matches("(?s).*(?:\\\\\\n|\\)\\.[\\w$]+;?$).*");
    }

    /** Whether it is one of the names that are picked from a module. */
    boolean isInList() {
        String before = statement.text().substring(0, token.start() - statement.start());
        return before.startsWith("from") || before.contains("{");
    }
}
