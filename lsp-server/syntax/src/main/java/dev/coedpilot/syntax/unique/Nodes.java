package dev.coedpilot.syntax.unique;

import dev.coedpilot.engine.syntax.Node;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Steps through a tree that the dialects share. */
final class Nodes {
    private Nodes() {}

    /** The root is its own. */
    static Node parent(Node node) {
        return node.parent().orElse(node);
    }

    static boolean isIn(Node node, String field, String... parents) {
        return node.field().equals(field) && parent(node).is(parents);
    }

    /** The closest of these types, or else the root. */
    static Node around(Node node, String... types) {
        return node.ancestors()
                .filter(each -> each.is(types) || each.parent().isEmpty())
                .findFirst()
                .orElse(node);
    }

    /** The outermost node that holds it through these types alone. */
    static Node through(Node node, String... types) {
        Node outer = node;
        while (outer.parent().filter(each -> each.is(types)).isPresent()) {
            outer = parent(outer);
        }
        return outer;
    }

    static Optional<Node> previous(Node node) {
        return sibling(node, -1);
    }

    static Optional<Node> next(Node node) {
        return sibling(node, 1);
    }

    static boolean follows(Node node, String... types) {
        return previous(node).filter(each -> each.is(types)).isPresent();
    }

    static boolean precedes(Node node, String... types) {
        return next(node).filter(each -> each.is(types)).isPresent();
    }

    private static Optional<Node> sibling(Node node, int step) {
        List<Node> all = parent(node).children();
        int index = Collections.binarySearch(
                all, node, Comparator.comparingInt(Node::start).thenComparingInt(Node::end));
        if (index < 0) {
            return Optional.empty();
        }
        do {
            index += step;
        } while (index >= 0 && index < all.size() && all.get(index).isComment());
        return index >= 0 && index < all.size() ? Optional.of(all.get(index)) : Optional.empty();
    }

    static Optional<Node> firstPart(Node node) {
        return node.parts().stream().findFirst();
    }

    static Optional<Node> lastPart(Node node) {
        return node.parts().stream().reduce((first, second) -> second);
    }

    static List<Node> partsOfType(Node node, String... types) {
        return node.parts().stream().filter(part -> part.is(types)).toList();
    }

    /** Takes steps until one ends at a name, or there is none. */
    static Optional<Node> descend(Node start, Function<Node, Optional<Node>> step) {
        Optional<Node> node = Optional.of(start);
        while (node.isPresent() && !node.get().isName()) {
            node = step.apply(node.get());
        }
        return node;
    }

    static List<String> names(Node node) {
        return node.tokens().stream().filter(Node::isName).map(Node::text).toList();
    }

    static String compact(Node node) {
        return node.tokens().stream().map(Node::text).collect(Collectors.joining());
    }

    static boolean isCapitalised(Node name) {
        return name.end() > name.start() && Character.isUpperCase(name.text().charAt(0));
    }

    static boolean endsWith(List<String> path, List<String> end) {
        return path.size() >= end.size()
                && path.subList(path.size() - end.size(), path.size()).equals(end);
    }

    static boolean startsWith(List<String> path, List<String> start) {
        return path.size() >= start.size() && path.subList(0, start.size()).equals(start);
    }
}
