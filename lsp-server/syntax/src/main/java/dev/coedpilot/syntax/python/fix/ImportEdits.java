package dev.coedpilot.syntax.python.fix;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.syntax.python.resolve.Meaning;
import dev.coedpilot.syntax.python.resolve.Meaning.Module;
import dev.coedpilot.syntax.python.resolve.Project;
import dev.coedpilot.syntax.python.tree.Import;
import dev.coedpilot.syntax.python.tree.Scope;
import dev.coedpilot.syntax.python.tree.Scopes;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Writes imports into one file, in its style. */
record ImportEdits(Project project, SourceFile file) {
    /**
     * An import as it is to be written.
     *
     * @param from empty for {@code import a.b}
     * @param item with its alias
     */
    record Line(String from, String item) {
        String text() {
            return (from.isEmpty() ? "" : "from " + from + " ") + "import " + item;
        }
    }

    /** @param isRelative the form to prefer */
    Optional<String> nameOf(Module module, boolean isRelative) {
        Optional<String> relative = project.modules().relativeName(file.path(), module);
        Optional<String> absolute = project.modules().absoluteName(file.path(), module);
        return isRelative ? relative.or(() -> absolute) : absolute.or(() -> relative);
    }

    /** In the form of the file's other imports from the project, or else in the given one. */
    Optional<String> nameLikeOthers(Module module, boolean isRelative) {
        return nameOf(
                module,
                project.scopes(file).imports().stream()
                        .filter(this::isOfProject)
                        .findFirst()
                        .map(imported -> imported.level() > 0)
                        .orElse(isRelative));
    }

    private boolean isOfProject(Import imported) {
        return imported.level() > 0 || !(project.names().module(file, imported) instanceof Meaning.Library);
    }

    /** What binds a whole module to a name. */
    Optional<Line> binding(Module module, String name, boolean isRelative) {
        return nameOf(module, isRelative)
                .filter(dotted -> !dotted.endsWith("."))
                .map(dotted -> {
                    String last = dotted.substring(dotted.lastIndexOf('.') + 1);
                    String parent = dotted.substring(0, dotted.length() - last.length());
                    return new Line(
                            parent.replaceFirst("(?<=[^.])\\.$", ""), last.equals(name) ? last : last + " as " + name);
                });
    }

    /** Among the imports that the file starts with. */
    TextEdit add(Line line) {
        return requireNonNull(add(List.of(line)).get(line));
    }

    /** Those that go to one place share an edit, which has them in order. */
    Map<Line, TextEdit> add(Collection<Line> lines) {
        List<Import> imports =
                leading().stream().flatMap(each -> Import.of(each).stream()).toList();
        Map<Line, TextEdit> edits = new HashMap<>();
        Map<Gap, List<Line>> gaps = new HashMap<>();
        boolean isOneToALine = isOneToALine(imports);
        for (Line line : lines.stream()
                .distinct()
                .sorted(Comparator.comparing((Line each) -> !isLibrary(each))
                        .thenComparing(Line::from)
                        .thenComparing(Line::item))
                .toList()) {
            List<Import> sameSource = imports.stream()
                    .filter(each ->
                            each.member().isPresent() && each.moduleText().equals(line.from()))
                    .toList();
            if (!sameSource.isEmpty() && !isOneToALine && sameSource.stream().allMatch(this::isSound)) {
                edits.put(line, join(sameSource.get(0).statement(), line.item()));
            } else {
                gaps.computeIfAbsent(gapFor(line, imports), unused -> new ArrayList<>())
                        .add(line);
            }
        }
        gaps.forEach((gap, some) -> {
            List<String> texts = isOneToALine ? some.stream().map(Line::text).toList() : statements(some);
            TextEdit edit = TextEdit.insert(gap.offset(), gap.before() + String.join("\n", texts) + gap.after());
            some.forEach(line -> edits.put(line, edit));
        });
        return edits;
    }

    /** Where new lines go, with the line ends around them. */
    private record Gap(int offset, String before, String after) {}

    /** Libraries come before the project, and whole modules before names from them. */
    private Gap gapFor(Line line, List<Import> imports) {
        boolean isLibrary = isLibrary(line);
        return imports.stream()
                .filter(each ->
                        !isLibrary || !(isOfProject(each) || (line.from().isEmpty() && each.isFrom())))
                .map(each -> after(each.statement()))
                .reduce((first, second) -> second)
                .or(() -> imports.stream()
                        .findFirst()
                        .map(first -> file.wholeLines(first.statement().span()).start()))
                .map(offset -> new Gap(offset, "", "\n"))
                .orElseGet(this::top);
    }

    private boolean isLibrary(Line line) {
        return project.modules().find(file.path(), 0, firstName(line)) instanceof Meaning.Library
                && !line.from().startsWith(".");
    }

    /** One for each module that names are taken from, and one for each that is imported whole. */
    private static List<String> statements(List<Line> lines) {
        Map<String, Line> all = new LinkedHashMap<>();
        for (Line line : lines) {
            all.merge(
                    line.from().isEmpty() ? line.text() : line.from(),
                    line,
                    (first, next) -> new Line(first.from(), first.item() + ", " + next.item()));
        }
        return all.values().stream().map(Line::text).toList();
    }

    private static List<String> firstName(Line line) {
        return List.of((line.from().isEmpty() ? line.item() : line.from()).split("[. ]", -1)[0]);
    }

    /** One that is broken is about to be rewritten, so nothing is added to it. */
    private boolean isSound(Import imported) {
        return !(project.names().target(file, imported) instanceof Meaning.Missing);
    }

    /** For type checkers only, which is how an annotation gets around a cycle. */
    TextEdit addForTypes(List<Line> lines) {
        Scopes scopes = project.scopes(file);
        List<String> texts = statements(lines.stream().distinct().toList());
        Optional<Node> guarded = scopes.imports().stream()
                .map(Import::statement)
                .filter(each ->
                        Trees.isTypeChecking(each) && scopes.around(each).is(Scope.Kind.MODULE) && startsLine(each))
                .findFirst();
        if (guarded.isPresent()) {
            String indent = file.indentAt(guarded.get().start());
            return TextEdit.insert(after(guarded.get()), indent + String.join("\n" + indent, texts) + "\n");
        }
        Gap gap = leading().stream()
                .reduce((first, second) -> second)
                .map(last -> new Gap(after(last), "", "\n"))
                .orElseGet(this::top);
        boolean hasFlag = leading().stream()
                .flatMap(each -> Import.of(each).stream())
                .anyMatch(each -> each.item().hasText("TYPE_CHECKING"));
        return TextEdit.insert(
                gap.offset(),
                (hasFlag ? "" : "from typing import TYPE_CHECKING\n") + "\nif TYPE_CHECKING:\n    "
                        + String.join("\n    ", texts) + gap.after());
    }

    /** It must come before every other import. */
    TextEdit deferAnnotations() {
        int offset = leading().stream()
                .filter(statement -> statement.type().contains("import_"))
                .findFirst()
                .map(first -> file.wholeLines(first.span()).start())
                .orElseGet(() -> top().offset());
        return TextEdit.insert(offset, "from __future__ import annotations\n\n");
    }

    /** Before all code, after the docstring and the imports from the future. */
    private Gap top() {
        List<Node> leading = leading();
        if (!leading.isEmpty()) {
            return new Gap(after(leading.get(leading.size() - 1)), "\n", "\n");
        }
        int line = 0;
        while (line < file.text().size() && file.text().line(line).startsWith("#")) {
            line++;
        }
        // Comments that touch the code are about it, but for an interpreter's or an encoding's line.
        boolean isHeader = line > 0
                && (line == file.text().size()
                        || file.text().line(line).isBlank()
                        || file.text().line(0).matches("#!.*|.*coding[:=].*"));
        return isHeader
                ? new Gap(file.lineStart(line), "", "\n")
                : new Gap(0, "", file.content().startsWith("\n") ? "\n" : "\n\n\n");
    }

    private List<Node> leading() {
        return file.root().parts().stream()
                .takeWhile(statement -> statement.type().contains("import_")
                        || (statement.is("expression_statement")
                                && statement.childOfType("string").isPresent()))
                .toList();
    }

    private static boolean isOneToALine(List<Import> imports) {
        List<Import> members =
                imports.stream().filter(each -> each.member().isPresent()).toList();
        return members.stream().map(Import::statement).distinct().count() == members.size()
                && members.stream().map(Import::moduleText).distinct().count() < members.size();
    }

    private TextEdit join(Node statement, String item) {
        List<Node> items = statement.children("name");
        Node last = items.get(items.size() - 1);
        String separator =
                startsLine(last) && statement.childOfType("(").isPresent() ? ",\n" + file.indentAt(last.start()) : ", ";
        return items.stream()
                .filter(each -> each.text().compareTo(item) > 0)
                .findFirst()
                .map(next -> TextEdit.insert(next.start(), item + separator))
                .orElseGet(() -> TextEdit.insert(last.end(), separator + item));
    }

    /** Gives some names of a statement other lines, or none, and leaves the rest of it as it is. */
    List<TextEdit> replace(Node statement, Map<Import, Optional<Line>> changes) {
        List<Import> all = Import.of(statement);
        List<Line> lines = all.stream()
                .flatMap(each -> changes.getOrDefault(each, Optional.empty()).stream())
                .toList();
        String from = all.get(0).isFrom() ? all.get(0).moduleText() : "";
        boolean isWhole = changes.size() == all.size();
        List<String> sources = lines.stream().map(Line::from).distinct().toList();
        boolean staysOne = lines.size() == changes.size()
                && sources.size() == 1
                && (sources.get(0).equals(from)
                        || (isWhole && !from.isEmpty() && !sources.get(0).isEmpty()));
        List<TextEdit> edits = new ArrayList<>();
        if (staysOne) {
            statement.child("module_name").ifPresent(name -> edits.add(new TextEdit(name.span(), sources.get(0))));
            all.forEach(each -> changes.getOrDefault(each, Optional.empty())
                    .ifPresent(line -> edits.add(new TextEdit(each.item().span(), line.item()))));
            edits.removeIf(edit -> file.content(edit.span()).equals(edit.text()));
            return edits;
        }
        String separator = startsLine(statement) ? "\n" + file.indentAt(statement.start()) : "; ";
        String added = String.join(separator, statements(lines));
        if (isWhole) {
            return List.of(added.isEmpty() ? remove(statement) : new TextEdit(statement.span(), added));
        }
        if (!added.isEmpty()) {
            edits.add(TextEdit.insert(statement.start(), added + separator));
        }
        edits.addAll(without(all, changes.keySet()));
        return edits;
    }

    private List<TextEdit> without(List<Import> all, Set<Import> gone) {
        int lastKept = all.size() - 1;
        while (gone.contains(all.get(lastKept))) {
            lastKept--;
        }
        List<TextEdit> edits = new ArrayList<>();
        for (int index = 0; index < all.size(); index++) {
            Node item = all.get(index).item();
            if (!gone.contains(all.get(index))) {
                continue;
            }
            Span lines = file.wholeLines(item.span());
            if (startsLine(item)
                    && file.content(new Span(item.end(), lines.end())).matches(",\\s*(#.*)?\n")) {
                edits.add(TextEdit.delete(lines));
            } else if (index < lastKept) {
                edits.add(TextEdit.delete(
                        new Span(item.start(), all.get(index + 1).item().start())));
            } else {
                int end = all.get(all.size() - 1).item().end();
                edits.add(TextEdit.delete(new Span(all.get(index - 1).item().end(), end)));
                break;
            }
        }
        return disjoint(edits);
    }

    /** Joins deletions that overlap. */
    private static List<TextEdit> disjoint(List<TextEdit> deletions) {
        List<TextEdit> all = new ArrayList<>();
        for (TextEdit next : deletions) {
            Span span = next.span();
            while (!all.isEmpty() && all.get(all.size() - 1).span().end() >= span.start()) {
                span = span.union(all.remove(all.size() - 1).span());
            }
            all.add(TextEdit.delete(span));
        }
        return all;
    }

    private TextEdit remove(Node statement) {
        Span lines = file.wholeLines(statement.span());
        boolean isAlone = startsLine(statement)
                && file.content(new Span(statement.end(), lines.end())).matches("\\s*(#.*)?\n");
        boolean emptiesBlock = Trees.parent(statement, "block")
                .filter(block -> block.parts().size() == 1)
                .isPresent();
        return isAlone && !emptiesBlock ? TextEdit.delete(lines) : new TextEdit(statement.span(), "pass");
    }

    private boolean startsLine(Node node) {
        return file.lineStart(file.lineOf(node.start()))
                        + file.indentAt(node.start()).length()
                == node.start();
    }

    private int after(Node statement) {
        return file.wholeLines(statement.span()).end();
    }
}
