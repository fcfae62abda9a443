package dev.coedpilot.syntax.ecmascript.fix;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.NONE;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.closest;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.ofType;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An import, a re-export or a destructured {@code require}, with the names in its braces.
 *
 * @param whole the statement or, if that declares more, the declarator
 * @param list with the braces; none if there are none
 */
record ImportList(SourceFile file, Node whole, Node list, Node specifier) {
    static ImportList at(SourceFile file, Node specifier) {
        Node around = parent(parent(specifier));
        if (!around.is("arguments")) {
            Node statement = closest(specifier, each -> each.is("import_statement", "export_statement"));
            Node list = statement
                    .childOfType("export_clause")
                    .orElse(ofType(ofType(statement, "import_clause"), "named_imports"));
            return new ImportList(file, statement, list, specifier);
        }
        Node call = parent(around);
        Node declarator = parent(parent(call).is("await_expression") ? parent(call) : call);
        if (!declarator.is("variable_declarator")) {
            return new ImportList(file, call, NONE, specifier);
        }
        Node whole = parent(declarator).parts().size() == 1 ? parent(declarator) : declarator;
        return new ImportList(file, whole, ofType(declarator, "object_pattern"), specifier);
    }

    List<Node> entries() {
        return list.parts();
    }

    boolean isPattern() {
        return list.is("object_pattern");
    }

    boolean isType() {
        return holds(whole, "type");
    }

    boolean bindsAtTop() {
        return parent(whole).equals(file.root()) && !whole.is("export_statement") && !holds(list, "rest_pattern");
    }

    /** The name that a default import gives. */
    Node defaultName() {
        return ofType(ofType(whole, "import_clause"), "identifier");
    }

    /** The braces' entries, and the names of a default or namespace import. */
    List<Node> all() {
        Stream<Node> others = ofType(whole, "import_clause").parts().stream().filter(each -> !each.equals(list));
        return Stream.concat(others, entries().stream()).toList();
    }

    TextEdit append(String entry) {
        Node last = entries().get(entries().size() - 1);
        return TextEdit.insert(last.end(), (isAlone(last) ? ",\n" + file.indentAt(last.start()) : ", ") + entry);
    }

    TextEdit redirect(String module) {
        return new TextEdit(specifier.span(), module);
    }

    /** The same statement below it, with some entries and another module. */
    TextEdit copy(List<Node> entries, String module) {
        String space = list.text().matches("(?s)\\{\\s.*") ? " " : "";
        String named = entries.stream()
                .filter(entry -> !entry.equals(defaultName()))
                .map(Node::text)
                .collect(Collectors.joining(", "));
        String names = Stream.of(
                        entries.contains(defaultName()) ? defaultName().text() : "",
                        named.isEmpty() ? "" : "{" + space + named + space + "}")
                .filter(each -> !each.isEmpty())
                .collect(Collectors.joining(", "));
        Span replaced = whole.childOfType("import_clause").orElse(list).span();
        String text = file.content(new Span(whole.start(), replaced.start()))
                + names
                + file.content(new Span(replaced.end(), specifier.start()))
                + module
                + file.content(new Span(specifier.end(), whole.end()));
        return whole.is("variable_declarator")
                ? TextEdit.insert(whole.end(), ", " + text)
                : TextEdit.insert(file.wholeLines(whole.span()).end(), file.indentAt(whole.start()) + text + "\n");
    }

    /** Takes some of {@link #all} out, and with the last the statement. */
    List<TextEdit> remove(Collection<Node> gone) {
        if (gone.containsAll(all())) {
            return List.of(
                    whole.is("variable_declarator")
                            ? removal(whole, parent(whole).parts(), List.of(whole))
                            : TextEdit.delete(isAlone(whole) ? file.wholeLines(whole.span()) : whole.span()));
        }
        boolean emptiesList = gone.containsAll(entries());
        List<Node> outer = ofType(whole, "import_clause").parts();
        List<Node> outerGone = outer.stream()
                .filter(each -> each.equals(list) ? emptiesList : gone.contains(each))
                .toList();
        return Stream.concat(
                        outerGone.stream().map(each -> removal(each, outer, outerGone)),
                        entries().stream()
                                .filter(each -> !emptiesList && gone.contains(each))
                                .map(each -> removal(each, entries(), gone)))
                .toList();
    }

    private TextEdit removal(Node entry, List<Node> siblings, Collection<Node> gone) {
        if (parent(entry).equals(list) && siblings.stream().allMatch(this::isAlone)) {
            return TextEdit.delete(file.wholeLines(entry.span()));
        }
        int index = siblings.indexOf(entry);
        return TextEdit.delete(
                gone.containsAll(siblings.subList(index, siblings.size()))
                        ? new Span(siblings.get(index - 1).end(), entry.end())
                        : new Span(entry.start(), siblings.get(index + 1).start()));
    }

    private boolean isAlone(Node node) {
        Span lines = file.wholeLines(node.span());
        return file.content(new Span(lines.start(), node.start())).isBlank()
                && file.content(new Span(node.end(), lines.end())).matches(",?\\s*(//.*\\n)?");
    }
}
