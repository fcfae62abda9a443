package dev.coedpilot.syntax.python.tree;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Parameter;
import dev.coedpilot.engine.syntax.Parameter.Passing;
import dev.coedpilot.engine.syntax.Signature;
import dev.coedpilot.engine.syntax.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Reads the parameters and results of functions. */
public final class Signatures {
    private Signatures() {}

    /** With the receiver and the separators. */
    public static List<Node> parameters(Node function) {
        return function.child("parameters").stream()
                .flatMap(list -> list.parts().stream())
                .filter(part -> !part.isError() && !part.is("line_continuation"))
                .toList();
    }

    public static Optional<Node> nameOf(Node parameter) {
        Node node = parameter;
        while (!node.parts().isEmpty()) {
            node = node.parts().get(0);
        }
        return Optional.of(node).filter(Node::isName);
    }

    /** The parameter that a method's instance or class is passed in. */
    public static Optional<Node> receiver(Node function) {
        boolean isMethod = function.is(Trees.FUNCTION)
                && function.ancestor(Trees.FUNCTION, Trees.CLASS)
                        .filter(around -> around.is(Trees.CLASS))
                        .isPresent();
        return isMethod && !Trees.hasDecorator(function, "staticmethod", "abstractstaticmethod")
                ? parameters(function).stream()
                        .findFirst()
                        .filter(first ->
                                nameOf(first).isPresent() && !first.text().startsWith("*"))
                : Optional.empty();
    }

    public static Optional<Signature> of(Node function) {
        return function.child("parameters")
                .filter(list -> list.is("parameters"))
                .map(list -> {
                    Optional<Node> receiver = receiver(function);
                    int start = receiver.map(Node::end).orElse(list.start() + 1);
                    int end = list.text().endsWith(")") ? list.end() - 1 : list.end();
                    List<Node> nodes = parameters(function);
                    return new Signature(
                            new Span(start, Math.max(start, end)),
                            describe(nodes.subList(receiver.isPresent() ? 1 : 0, nodes.size())),
                            results(function),
                            Trees.isAsync(function));
                });
    }

    /** @param nodes a function's or lambda's parameters */
    public static List<Parameter> describe(List<Node> nodes) {
        Passing plain =
                nodes.stream().anyMatch(node -> node.hasText("/")) ? Passing.POSITION : Passing.POSITION_OR_KEYWORD;
        List<Parameter> all = new ArrayList<>();
        for (Node node : nodes) {
            String text = node.text();
            Passing passing = plain;
            if (text.equals("/")) {
                passing = Passing.SEPARATOR;
                plain = Passing.POSITION_OR_KEYWORD;
            } else if (text.startsWith("**")) {
                passing = Passing.KEYWORD_REST;
            } else if (text.startsWith("*")) {
                passing = text.equals("*") ? Passing.SEPARATOR : Passing.REST;
                plain = Passing.KEYWORD;
            }
            all.add(new Parameter(
                    nameOf(node).map(Node::text).orElse(text),
                    node.child("type").map(Node::text).orElse(""),
                    node.span(),
                    text,
                    passing,
                    node.child("value").isPresent() || text.startsWith("*") || text.equals("/")));
        }
        return all;
    }

    /** A tuple of a fixed length is as many results. Without an annotation they have no types. */
    private static List<String> results(Node function) {
        Optional<Node> annotation = function.child("return_type").map(Trees::bare);
        if (annotation.isEmpty()) {
            return Collections.nCopies(returnedLength(function), "");
        }
        Node type = annotation.get();
        List<String> items = Trees.typeArguments(type).stream().map(Node::text).toList();
        boolean isFixed = items.size() > 1 && items.stream().noneMatch(item -> item.matches("\\.\\.\\.|\\*.*"));
        if (isFixed && Trees.lastName(Trees.typeHead(type)).equalsIgnoreCase("tuple")) {
            return items;
        }
        return type.is("none") ? List.of() : List.of(type.text());
    }

    private static int returnedLength(Node function) {
        List<Integer> lengths = Trees.own(function, "return_statement").stream()
                .map(statement ->
                        Trees.first(statement).map(Signatures::tupleLength).orElse(0))
                .distinct()
                .toList();
        return lengths.size() == 1 && Trees.own(function, "yield").isEmpty() ? lengths.get(0) : 0;
    }

    /** 0 unless an expression is a tuple whose items are all written out. */
    public static int tupleLength(Node expression) {
        Node tuple = Trees.bare(expression);
        return tuple.is("expression_list", "tuple")
                        && tuple.parts().stream().noneMatch(item -> item.text().startsWith("*"))
                ? tuple.parts().size()
                : 0;
    }
}
