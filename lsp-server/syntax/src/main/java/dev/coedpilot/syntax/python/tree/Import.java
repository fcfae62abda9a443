package dev.coedpilot.syntax.python.tree;

import dev.coedpilot.engine.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One name of an import statement.
 *
 * @param item its own part of the statement, with its alias
 * @param level how many dots its module starts with
 * @param module the names of its module
 * @param member what it takes from the module; empty for {@code import a.b} and for a star
 */
public record Import(
        Node statement, Node item, int level, List<Node> module, Optional<Node> member, Optional<Node> alias) {

    /** Nothing for any other node than an import statement. */
    public static List<Import> of(Node statement) {
        if (!statement.is("import_statement", "import_from_statement")) {
            return List.of();
        }
        Optional<Node> from = statement.child("module_name");
        int level = from.flatMap(name -> name.childOfType("import_prefix"))
                .map(dots -> dots.text().replaceAll("[^.]", "").length())
                .orElse(0);
        List<Node> source = from.map(Import::names).orElse(List.of());
        List<Import> all = new ArrayList<>();
        for (Node item : statement.children("name")) {
            List<Node> names = names(item.child("name").orElse(item));
            if (!names.isEmpty()) {
                all.add(new Import(
                        statement,
                        item,
                        level,
                        from.isPresent() ? source : names,
                        from.map(unused -> names.get(0)),
                        item.child("alias").filter(Node::isName)));
            }
        }
        statement
                .childOfType("wildcard_import")
                .ifPresent(star ->
                        all.add(new Import(statement, star, level, source, Optional.empty(), Optional.empty())));
        return all;
    }

    private static List<Node> names(Node dotted) {
        return dotted.tokens().stream().filter(Node::isName).toList();
    }

    public boolean isStar() {
        return item.is("wildcard_import");
    }

    public boolean isFrom() {
        return member.isPresent() || isStar();
    }

    /** The name that it binds, unless it is a star. */
    public Node bound() {
        return alias.or(() -> member).orElseGet(() -> module.get(0));
    }

    /** Whether it gives a name of its own. {@code from a import b as b} only marks {@code b} as exported. */
    public boolean renames() {
        return alias.isPresent()
                && member.filter(name -> name.hasText(bound().text())).isEmpty();
    }

    public List<String> moduleNames() {
        return module.stream().map(Node::text).toList();
    }

    /** With its dots. */
    public String moduleText() {
        return ".".repeat(level) + String.join(".", moduleNames());
    }
}
