package dev.coedpilot.engine.follow.names;

import dev.coedpilot.engine.follow.names.ImportChanges.Step;
import dev.coedpilot.engine.follow.names.ImportSources.Source;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.pattern.imports.ImportLine;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.workspace.FileName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts a new import where the file's own order has it: into the list for its module, or among the statements. */
final class ImportOrder {
    /** Real lists have a stray entry or two. */
    private static final double SORTED_SHARE = 0.8;

    private static final Pattern ABOUT_FILE = Pattern.compile(
            "(?i)^#!|coding[:=]|copyright|licen[cs]e|@(?:file|flow|jsx|module|ts-(?:no)?check)|-environment|<reference"
                    + "|eslint-(?:env|disable(?!-))");

    private static final Comparator<Key> ORDER = Comparator.comparingInt(Key::section)
            .thenComparing(Key::isSecondForm)
            .thenComparing(Key::module);

    private final Code code;
    private final Project project;
    private final String extension;
    private final List<Imported> imports;

    /**
     * @param section files keep the standard library, other libraries and their own modules apart
     * @param isSecondForm whether it is Java's {@code import static} or Python's {@code from}
     */
    private record Key(int section, boolean isSecondForm, String module) {
        int closenessTo(Key other) {
            int shared = Project.sharedStart(module, other.module);
            return section != other.section ? -2 : isSecondForm != other.isSecondForm ? -1 : shared;
        }
    }

    private record Slot(LineRange range, Function<List<String>, Optional<List<String>>> rewrite) {
        static Slot inserting(int gap, String... added) {
            return new Slot(
                    LineRange.gapBefore(gap),
                    lines -> Optional.of(
                            Stream.concat(lines.stream(), Stream.of(added)).toList()));
        }

        static Slot withoutText(LineRange range) {
            return new Slot(range, lines -> Optional.empty());
        }
    }

    /** @param use only imports above it can supply it */
    ImportOrder(Code code, Project project, Node use) {
        this.code = code;
        this.project = project;
        extension = FileName.of(code.path()).extension();
        List<Imported> above = code.imports().stream()
                .filter(each -> each.isAtTopLevel() && each.statement().end() <= use.start())
                .filter(each -> code.dialect() != Dialect.GO || !each.module().equals("C"))
                .toList();
        // An entry of Go's can only stand in a group.
        imports = above.stream()
                .filter(each -> code.dialect() != Dialect.GO
                        || each.statement().equals(above.get(0).statement()))
                .toList();
    }

    Step stepFor(Source source, Edit cause) {
        ImportLine line = source.line();
        Optional<Slot> inList = inList(line);
        Slot slot = inList.orElseGet(() -> imports.isEmpty() ? asFirst(line) : amongStatements(line));
        boolean isOrdered = inList.isPresent() || (!imports.isEmpty() && keepsOrder(line));
        return new Step(
                slot.range(),
                source.confidence() > 0 ? slot.rewrite() : lines -> Optional.empty(),
                source.confidence(),
                isOrdered || source.rule() == Rule.IMPORT_OF_VARIABLE ? source.rule() : Rule.IMPORT_WITHOUT_ORDER,
                line.names().get(0),
                keyOf(line).module() + " " + line.names().get(0),
                cause);
    }

    private Optional<Slot> inList(ImportLine line) {
        List<Imported> entries = imports.stream()
                .filter(each -> each.isInList()
                        && each.module().equals(line.module())
                        && !each.name().equals("*")
                        && each.statement().text().startsWith("import type")
                                == line.text().startsWith("import type"))
                .toList();
        if (entries.isEmpty() || line.module().isEmpty() || hasStatementForEachName()) {
            return Optional.empty();
        }
        Node statement = entries.get(0).statement();
        LineRange lines = code.lines(statement);
        if (lines.size() == 1) {
            return Optional.of(new Slot(
                    lines,
                    old -> ImportLine.parse(old.get(0), extension)
                            .filter(known -> known.canTake(line))
                            .map(known -> List.of(
                                    known.plus(line, indexOf(line.names().get(0), known.names()))))));
        }
        return Optional.of(inLongList(
                line,
                entries.stream()
                        .filter(each -> each.statement().equals(statement))
                        .toList()));
    }

    private boolean hasStatementForEachName() {
        List<Imported> listed = imports.stream().filter(Imported::isInList).toList();
        return code.dialect() == Dialect.PYTHON
                && listed.stream().map(Imported::statement).distinct().count() == listed.size()
                && listed.stream().map(Imported::module).distinct().count() < listed.size();
    }

    /** In the order that the names have, or else at their end. */
    static int indexOf(String name, List<String> names) {
        // Python's formatters put constants before types, and those before functions.
        Comparator<String> byCase = Comparator.<String, Boolean>comparing(
                        each -> !each.equals(each.toUpperCase(Locale.ROOT)))
                .thenComparing(each -> Character.isLowerCase(each.charAt(0)))
                .thenComparing(String.CASE_INSENSITIVE_ORDER);
        return Stream.of(byCase, String.CASE_INSENSITIVE_ORDER, Comparator.<String>naturalOrder())
                .filter(order -> isSorted(names, order))
                .max(Comparator.comparingDouble(order -> sortedShare(names, order)))
                .map(order -> (int) names.stream()
                        .filter(each -> order.compare(each, name) < 0)
                        .count())
                .orElse(names.size());
    }

    private Slot inLongList(ImportLine line, List<Imported> entries) {
        int index = indexOf(
                line.names().get(0), entries.stream().map(Imported::name).toList());
        int neighbour = code.lineOf(entries.get(Math.max(index - 1, 0)).token());
        String old = code.text().line(neighbour);
        LineRange own = new LineRange(neighbour, neighbour + 1);
        if (entries.get(0).isInOddList() || !old.matches("\\s+[\\w$ ]+,?")) {
            return Slot.withoutText(own);
        }
        String entry = Layout.indentation(old) + line.items().get(0);
        if (index == 0 || old.endsWith(",")) {
            return Slot.inserting(index == 0 ? neighbour : neighbour + 1, entry + ",");
        }
        return new Slot(own, lines -> {
            List<String> all = new ArrayList<>(lines);
            all.set(all.size() - 1, all.get(all.size() - 1) + ",");
            all.add(entry);
            return Optional.of(all);
        });
    }

    private static boolean isSorted(List<String> items, Comparator<String> order) {
        return sortedShare(items, order) >= SORTED_SHARE;
    }

    private static <T> double sortedShare(List<T> items, Comparator<T> order) {
        return IntStream.range(1, items.size())
                .map(index -> order.compare(items.get(index - 1), items.get(index)) <= 0 ? 1 : 0)
                .average()
                .orElse(1);
    }

    private Slot amongStatements(ImportLine line) {
        Key wanted = keyOf(line);
        if (code.dialect() == Dialect.GO
                && code.lines(imports.get(0).statement()).size() == 1) {
            return new Slot(code.lines(imports.get(0).statement()), lines -> asGroup(lines, line));
        }
        if (!keepsOrder(line)) {
            List<Imported> peers = peersOf(wanted);
            return Slot.inserting(linesOf(peers.get(peers.size() - 1)).end(), line.text());
        }
        List<Imported> sorted = imports.stream()
                .sorted(Comparator.comparing(this::keyOf, ORDER))
                .toList();
        int index = (int) sorted.stream()
                .filter(each -> ORDER.compare(keyOf(each), wanted) <= 0)
                .count();
        boolean follows = index == sorted.size()
                || (index > 0
                        && wanted.closenessTo(keyOf(sorted.get(index - 1)))
                                >= wanted.closenessTo(keyOf(sorted.get(index))));
        Imported neighbour = sorted.get(follows ? index - 1 : index);
        int gap = Math.max(
                follows ? linesOf(neighbour).end() : gapAbove(linesOf(neighbour).start()), endOfFutures());
        boolean startsGroup = code.dialect() == Dialect.JAVA
                ? wanted.isSecondForm() != keyOf(neighbour).isSecondForm()
                : code.dialect() != Dialect.SCRIPT
                        && wanted.section() != keyOf(neighbour).section();
        if (!startsGroup) {
            return Slot.inserting(gap, line.text());
        }
        return follows ? Slot.inserting(gap, "", line.text()) : Slot.inserting(gap, line.text(), "");
    }

    /** Go writes a single import without brackets. */
    private static Optional<List<String>> asGroup(List<String> lines, ImportLine line) {
        List<String> entries = Stream.concat(lines.stream(), Stream.of(line.text()))
                .filter(each -> !each.matches("import \\(|\\)"))
                .map(each -> each.replaceFirst("^import ", "\t"))
                .sorted(Comparator.comparing(Imported::moduleOf))
                .toList();
        return Optional.of(Stream.of(List.of("import ("), entries, List.of(")"))
                        .flatMap(List::stream)
                        .toList())
                .filter(unused -> entries.stream().noneMatch(each -> each.contains("(")));
    }

    private int endOfFutures() {
        return imports.stream()
                .filter(each -> each.module().equals("__future__"))
                .mapToInt(each -> linesOf(each).end())
                .max()
                .orElse(0);
    }

    private Slot asFirst(ImportLine line) {
        List<Node> statements = code.file().root().parts();
        String text = code.dialect() == Dialect.GO ? "import " + line.text().strip() : line.text();
        return Homes.last(statements.stream().takeWhile(ImportOrder::staysOnTop).toList())
                .map(last -> Slot.inserting(code.lines(last).end(), "", text))
                .orElseGet(() -> Slot.inserting(gapAbove(code.lineOf(statements.get(0))), text, ""));
    }

    /** An interpreter's line, a package's line, a docstring or a directive. */
    private static boolean staysOnTop(Node statement) {
        return statement.text().startsWith("#!")
                || statement.childOfType("package").isPresent()
                || statement.isString()
                || (statement.parts().size() == 1
                        && statement.parts().get(0).isString()
                        && statement.parts().get(0).start() == statement.start());
    }

    /** Above the comments that belong to a line, unless they are about the whole file. */
    private int gapAbove(int line) {
        int gap = line;
        while (gap > 0 && code.isComment(gap - 1)) {
            int indented =
                    code.file().lineStart(gap - 1) + Layout.depth(code.text().line(gap - 1));
            gap = code.lineOf(code.file().root().at(indented));
        }
        return code.text().lines(new LineRange(gap, line)).stream().anyMatch(ABOUT_FILE.asPredicate()) ? line : gap;
    }

    /** Only JavaScript's formatters commonly leave imports in the order in which they were written. */
    private boolean keepsOrder(ImportLine line) {
        return code.dialect() != Dialect.SCRIPT
                || isSorted(
                        peersOf(keyOf(line)).stream()
                                .map(Imported::module)
                                .distinct()
                                .toList(),
                        Comparator.<String>naturalOrder());
    }

    private List<Imported> peersOf(Key key) {
        return imports.stream()
                .filter(each -> keyOf(each).section() == key.section())
                .toList();
    }

    private LineRange linesOf(Imported imported) {
        return code.lines(code.dialect() == Dialect.GO ? imported.token() : imported.statement());
    }

    private Key keyOf(ImportLine line) {
        return key(line.text(), Imported.moduleOf(line.text()), line.names().get(0));
    }

    private Key keyOf(Imported imported) {
        return key(imported.statement().text(), imported.module(), imported.name());
    }

    private Key key(String statement, String module, String name) {
        int section = StandardLibrary.has(module, code.dialect()) ? 0 : module.startsWith(".") ? 3 : 1;
        return switch (code.dialect()) {
            case JAVA -> new Key(0, statement.startsWith("import static"), module);
            case GO, SCRIPT -> new Key(section, false, module);
            case PYTHON ->
                new Key(
                        module.equals("__future__")
                                ? -1
                                : section == 1 && project.modules().isOwn(module) ? 2 : section,
                        statement.startsWith("from"),
                        module.toLowerCase(Locale.ROOT) + " " + name.toLowerCase(Locale.ROOT));
        };
    }
}
