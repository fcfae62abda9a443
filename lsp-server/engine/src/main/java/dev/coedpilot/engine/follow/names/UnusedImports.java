package dev.coedpilot.engine.follow.names;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.follow.names.EditedFile.Mention;
import dev.coedpilot.engine.follow.names.ImportChanges.Step;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.pattern.imports.ImportLine;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.workspace.FileName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The imports whose last use an edit took away. */
final class UnusedImports {
    /** In Python and JavaScript importing a module runs it, and in Python others can import the name from here. */
    private static final double MAY_HAVE_EFFECTS = 0.75;

    private static final double SURE = 0.95;
    private static final double MENTIONED = 0.4;
    private static final Pattern KEPT_ON_PURPOSE = Pattern.compile("noqa|unused|pyright: ignore");

    private final EditedFile file;
    private final Code code;

    UnusedImports(EditedFile file) {
        this.file = file;
        code = file.now();
    }

    void addTo(ImportChanges changes) {
        Map<String, Edit> causes = new HashMap<>();
        for (Mention old : file.taken()) {
            if (isUse(file.before(), old.node())) {
                causes.putIfAbsent(old.name(), old.edit());
            }
        }
        List<Imported> unused = code.imports().stream()
                .filter(each -> causes.containsKey(each.name()) && isUnused(each))
                .toList();
        Set<Node> emptied =
                code.imports().stream().collect(Collectors.groupingBy(Imported::statement)).entrySet().stream()
                        .filter(statement -> unused.containsAll(statement.getValue()))
                        .map(Map.Entry::getKey)
                        .collect(Collectors.toSet());
        unused.forEach(each -> changes.add(removal(each, emptied, requireNonNull(causes.get(each.name())))));
    }

    /** @param emptied the statements that import nothing but unused names */
    private Step removal(Imported imported, Set<Node> emptied, Edit cause) {
        Node statement = imported.statement();
        boolean isWhole = emptied.contains(statement);
        // A list on one line goes with its last name, unless it is given a new one.
        boolean dropsLines = isWhole && (code.lines(statement).size() > 1 || !imported.isInList());
        LineRange range = code.lines(dropsLines ? statement : imported.token());
        boolean hasText = !isWhole
                || (code.hasOwnLines(statement)
                        && !emptied.containsAll(statement.parent().orElseThrow().parts()));
        boolean isMentioned = isMentioned(imported.name());
        return new Step(
                range,
                lines -> (dropsLines ? Optional.of(newIn(lines, range, imported)) : without(imported, lines))
                        .filter(unused -> hasText),
                isMentioned
                        ? MENTIONED
                        : code.dialect().hasPackages() || (code.dialect() == Dialect.SCRIPT && !isWhole)
                                ? SURE
                                : MAY_HAVE_EFFECTS,
                isMentioned ? Rule.IMPORT_ONLY_MENTIONED : Rule.IMPORT_UNUSED,
                imported.name(),
                "",
                cause);
    }

    /** Go's single import may have been made a group, for a needed one. */
    private static List<String> newIn(List<String> lines, LineRange range, Imported imported) {
        return lines.size() <= range.size()
                ? List.of()
                : lines.stream()
                        .filter(line -> !Imported.moduleOf(line).equals(imported.module()))
                        .toList();
    }

    private static boolean isUse(Code code, Node name) {
        return code.isPlain(name)
                && (code.dialect() != Dialect.GO || code.signAfter(name).equals("."));
    }

    private boolean isUnused(Imported imported) {
        // An element needs React where it is compiled to calls of that.
        boolean isImplied = imported.name().matches("React|h|jsx")
                && Stream.of("</", "/>").anyMatch(code.file().content()::contains);
        return !isImplied
                && !(file.isBroken()
                        && code.file().occurrences(imported.name()).stream()
                                .anyMatch(word -> !code.isInImport(word.start())))
                && !KEPT_ON_PURPOSE
                        .matcher(code.text().line(code.lineOf(imported.token())))
                        .find()
                && code.file().names(imported.name()).stream().noneMatch(name -> isUse(code, name));
    }

    /** Links in documentation, types in strings and lists of exports need an import too. */
    private boolean isMentioned(String name) {
        return code.dialect() != Dialect.GO
                && code.file().occurrences(name).stream().anyMatch(word -> {
                    Node node = code.file().root().at(word.start());
                    String before = code.file()
                            .content(new Span(code.file().wholeLines(word).start(), word.start()));
                    return node.isComment()
                            ? before.contains("@") || before.contains("type:")
                            : code.dialect() == Dialect.PYTHON
                                    && !node.isName()
                                    && !code.isInImport(word.start())
                                    && before.matches(".*['\"][\\w.\\[\\], |]*");
                });
    }

    private Optional<List<String>> without(Imported imported, List<String> lines) {
        if (lines.size() != 1) {
            return Optional.empty();
        }
        String line = lines.get(0);
        String entry = line.replaceFirst("\\s+(?:#|//).*", "").strip();
        if (code.dialect() == Dialect.GO
                ? entry.matches("(?:\\w+ )?\"[^\"]*\"")
                : entry.matches("(?:type )?(?:[\\w$]+(?: as |: ))?[\\w$]+,?") && imported.isInList()) {
            return Optional.of(List.of());
        }
        return ImportLine.parse(line.stripLeading(), FileName.of(code.path()).extension())
                .filter(parsed -> parsed.names().contains(imported.name()))
                .map(parsed -> Layout.reindented(parsed.without(imported.name()), "", Layout.indentation(line)));
    }
}
