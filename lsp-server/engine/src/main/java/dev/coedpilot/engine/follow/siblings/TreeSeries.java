package dev.coedpilot.engine.follow.siblings;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a node as a row of items. A chain is nested in the tree, and is read whole at its outermost link. */
final class TreeSeries {
    private static final String ELSE = "alternative";
    private static final Set<String> OPERATORS = Set.of("&&", "||", "and", "or", "+", "|", "&");

    private TreeSeries() {}

    /** Empty if it has fewer than two, or is an inner link of a chain. */
    static Optional<List<Series.Item>> of(Node node) {
        List<Series.Item> items;
        if (node.children().size() < 2 || node.isString() || node.isError()) {
            items = List.of();
        } else if (operator(node).isPresent()) {
            items = node.parent().flatMap(TreeSeries::operator).equals(operator(node)) ? List.of() : operands(node);
        } else if (node.child(ELSE).isPresent() && node.children().get(0).hasText("if")) {
            items = node.ancestors().limit(2).anyMatch(above -> nextIf(above).equals(Optional.of(node)))
                    ? List.of()
                    : branches(node);
        } else if (access(node).isPresent()) {
            items = node.ancestors().limit(2).anyMatch(above -> receiver(above).equals(Optional.of(node)))
                    ? List.of()
                    : calls(node);
        } else {
            items = node.parts().stream().map(TreeSeries::item).toList();
        }
        return Optional.of(items).filter(all -> all.size() >= 2);
    }

    /** Some grammars count the line end, or a comment after it, as part of a statement. */
    private static int endOf(Node node) {
        Node last = node;
        while (!last.isString()) {
            Optional<Node> inner = last.children().stream()
                    .filter(child -> !child.isComment()
                            && child.end() > child.start()
                            && !child.type().isBlank())
                    .reduce((earlier, later) -> later);
            if (inner.isEmpty()) {
                break;
            }
            last = inner.get();
        }
        return last.start() + last.text().stripTrailing().length();
    }

    private static Series.Item item(Node node) {
        return new Series.Item(new Span(node.start(), endOf(node)), node.type());
    }

    private static Optional<String> operator(Node node) {
        List<Node> signs = node.children().size() > 8
                ? List.of()
                : node.children().stream().filter(child -> !child.isComment()).toList();
        return signs.size() == 3 ? Optional.of(signs.get(1).type()).filter(OPERATORS::contains) : Optional.empty();
    }

    private static List<Series.Item> operands(Node chain) {
        Optional<String> operator = operator(chain);
        List<Series.Item> items = new ArrayList<>();
        Deque<Node> open = new ArrayDeque<>(List.of(chain));
        while (!open.isEmpty()) {
            Node node = open.pop();
            if (operator(node).equals(operator) && node.parts().size() == 2) {
                open.push(node.parts().get(1));
                open.push(node.parts().get(0));
            } else {
                items.add(new Series.Item(node.span(), chain.type()));
            }
        }
        return items;
    }

    private static Optional<Node> nextIf(Node statement) {
        return statement
                .child(ELSE)
                .flatMap(other -> Stream.concat(
                                Stream.of(other), other.parts().stream().limit(1))
                        .filter(inner -> inner.type().equals(statement.type()))
                        .filter(inner ->
                                inner.equals(other) || other.children().get(0).hasText("else"))
                        .findFirst());
    }

    /** Each from its condition on, so that the first reads like the others. */
    private static List<Series.Item> branches(Node chain) {
        return Stream.iterate(Optional.of(chain), Optional::isPresent, link -> link.flatMap(TreeSeries::nextIf))
                .flatMap(Optional::stream)
                .flatMap(link -> Stream.concat(
                        Stream.of(link),
                        link.children(ELSE).stream()
                                .filter(other -> other.childOfType("elif").isPresent())))
                .flatMap(link -> link.parts().stream()
                        .filter(part -> !part.field().equals(ELSE))
                        .map(part -> item(part).span())
                        .reduce(Span::union)
                        .stream())
                .map(span -> new Series.Item(span, chain.type()))
                .toList();
    }

    /** For a call of a method, the node with the dot: itself or its callee. */
    private static Optional<Node> access(Node call) {
        return call.child("arguments").stream()
                .flatMap(unused -> Stream.of(call, call.children().get(0)))
                .filter(node -> node.childOfType(".").isPresent())
                .findFirst();
    }

    private static Optional<Node> receiver(Node call) {
        return access(call).map(node -> node.children().get(0));
    }

    /** Each from its method's name on, since the dot may end a line or start one. */
    private static List<Series.Item> calls(Node chain) {
        Deque<Series.Item> items = new ArrayDeque<>();
        for (Node call = chain; access(call).isPresent(); call = receiver(call).orElseThrow()) {
            Node access = access(call).orElseThrow();
            int dot = access.childOfType(".").orElseThrow().end();
            int start = access.parts().stream()
                    .mapToInt(Node::start)
                    .filter(at -> at >= dot)
                    .findFirst()
                    .orElse(dot);
            items.push(new Series.Item(new Span(start, call.end()), chain.type()));
        }
        return List.copyOf(items);
    }
}
