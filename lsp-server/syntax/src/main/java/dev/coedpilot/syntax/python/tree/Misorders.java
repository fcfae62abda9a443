package dev.coedpilot.syntax.python.tree;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Span;
import java.util.ArrayList;
import java.util.List;

/**
 * Marks the lists that the grammar accepts and Python does not, so that no rewritten call or signature is taken for
 * valid when it is not.
 */
public final class Misorders {
    private Misorders() {}

    /** The same tree, with an error after each outermost statement for every such list in it. */
    public static Node marked(Node root, String content) {
        List<Node> children = new ArrayList<>();
        for (Node statement : root.children()) {
            children.add(statement);
            statement.subtree().stream()
                    .filter(Misorders::isRefused)
                    .forEach(unused -> children.add(
                            new Node(content, Node.ERROR, "", Node.Form.MISSING, Span.at(statement.end()), List.of())));
        }
        return children.size() == root.children().size()
                ? root
                : new Node(content, root.type(), root.field(), Node.Form.NAMED, root.span(), children);
    }

    private static boolean isRefused(Node node) {
        return switch (node.type()) {
            // It reads `f(a for a in b, c)` as a loop over a tuple.
            case "for_in_clause" -> node.childOfType(",").isPresent();
            case "argument_list" ->
                node.parts().stream()
                        .dropWhile(argument -> !argument.is("keyword_argument", "dictionary_splat"))
                        .anyMatch(argument -> !argument.is("keyword_argument", "line_continuation")
                                && !argument.text().startsWith("*"));
            case "parameters" ->
                node.parts().stream()
                        .takeWhile(parameter -> !parameter.text().startsWith("*"))
                        .dropWhile(parameter -> parameter.child("value").isEmpty())
                        .anyMatch(parameter -> parameter.is("identifier", "typed_parameter"));
            default -> false;
        };
    }
}
