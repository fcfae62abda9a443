package dev.coedpilot.syntax.python.tree;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Small questions about Python's trees. */
public final class Trees {
    public static final String FUNCTION = "function_definition";
    public static final String CLASS = "class_definition";

    private Trees() {}

    public static Optional<Node> parent(Node node, String... types) {
        return node.parent().filter(parent -> parent.is(types));
    }

    /** Its parent, if that is of a type and has it in a field. */
    public static Optional<Node> holder(Node node, String type, String field) {
        return node.field().equals(field) ? parent(node, type) : Optional.empty();
    }

    public static Optional<Node> first(Node node) {
        return node.parts().stream().findFirst();
    }

    /** The expression that ends with a name: {@code a.b} for its {@code b}, and otherwise the name itself. */
    public static Node reference(Node name) {
        return holder(name, "attribute", "attribute").orElse(name);
    }

    /** The last name of {@code a.b}, {@code a.b(c)} or {@code a.b[c]}; empty for other expressions. */
    public static String lastName(Node expression) {
        Node node = expression.child("function").orElse(expression);
        node = node.is("subscript") ? node.child("value").orElse(node) : node;
        node = node.child("attribute").orElse(node);
        return node.isName() ? node.text() : "";
    }

    /** The names of {@code a.b.c}; none if the expression is anything more. */
    public static List<String> dotted(Node expression) {
        Deque<String> names = new ArrayDeque<>();
        Node node = expression;
        while (node.is("attribute") && node.child("object").isPresent()) {
            names.push(lastName(node));
            node = node.child("object").orElseThrow();
        }
        if (!node.isName()) {
            return List.of();
        }
        names.push(node.text());
        return List.copyOf(names);
    }

    /** A function or class with its decorators. */
    public static Node decorated(Node definition) {
        return parent(definition, "decorated_definition").orElse(definition);
    }

    /** The expressions after each {@code @}. */
    public static List<Node> decorators(Node definition) {
        return decorated(definition).parts().stream()
                .filter(part -> part.is("decorator"))
                .flatMap(decorator -> first(decorator).stream())
                .toList();
    }

    public static boolean hasDecorator(Node definition, String... names) {
        return decorators(definition).stream().map(Trees::lastName).anyMatch(Arrays.asList(names)::contains);
    }

    /** Whether a function is read or assigned like a field. */
    public static boolean isProperty(Node function) {
        return isAccessor(function)
                || decorators(function).stream()
                        .anyMatch(
                                each -> lastName(each).toLowerCase(Locale.ROOT).endsWith("property"));
    }

    /** Whether a function adds to a property that is declared before it. */
    public static boolean isAccessor(Node function) {
        return hasDecorator(function, "setter", "deleter", "getter");
    }

    public static boolean isAsync(Node node) {
        return node.childOfType("async").isPresent();
    }

    public static boolean isDunder(String name) {
        return name.startsWith("__") && name.endsWith("__");
    }

    /** The arguments of a call, or the bases and keywords of a class. */
    public static List<Node> arguments(Node node) {
        return node.child(node.is(CLASS) ? "superclasses" : "arguments")
                .map(list -> list.is("argument_list") ? list.parts() : List.of(list))
                .orElse(List.of());
    }

    /** An argument without its keyword. */
    public static Node valueOf(Node argument) {
        return argument.is("keyword_argument") ? argument.child("value").orElse(argument) : argument;
    }

    /** The values of a function's {@code return} statements. */
    public static List<Node> returned(Node function) {
        return own(function, "return_statement").stream()
                .flatMap(statement -> first(statement).stream())
                .toList();
    }

    public static boolean isGenerator(Node function) {
        return !own(function, "yield").isEmpty();
    }

    /** The call that has an expression as its first argument. */
    public static Optional<Node> callWithFirst(Node argument) {
        return parent(argument, "argument_list")
                .filter(list -> first(list).equals(Optional.of(argument)))
                .flatMap(list -> parent(list, "call"));
    }

    /** Whether a class lists a base of one of these names itself. */
    public static boolean hasBase(Node definition, String... names) {
        return arguments(definition).stream().map(Trees::lastName).anyMatch(Arrays.asList(names)::contains);
    }

    /** The nodes of a type in a function's body, without those of the functions and classes inside it. */
    public static List<Node> own(Node function, String type) {
        return function.child("body").stream()
                .flatMap(body -> body.subtree(node -> !node.is(FUNCTION, CLASS, "lambda")).stream())
                .filter(node -> node.is(type) && !node.children().isEmpty())
                .toList();
    }

    /** What stands between the quotes of a string without interpolations. */
    public static Optional<Node> content(Node string) {
        List<Node> parts = string.parts();
        return string.is("string") && parts.size() == 3 && parts.get(1).is("string_content")
                ? Optional.of(parts.get(1))
                : Optional.empty();
    }

    /** The innermost statement that holds a node. */
    public static Node statement(Node node) {
        Node statement = node;
        while (statement.parent().filter(up -> !up.is("block", "module")).isPresent()) {
            statement = statement.parent().orElseThrow();
        }
        return statement;
    }

    /** Whether a comment says that a node's lines break their types on purpose. */
    public static boolean ignoresTypes(SourceFile file, Node node) {
        return file.content(file.wholeLines(node.span())).contains("type: ignore");
    }

    /** Whether a node is run only by type checkers. */
    public static boolean isTypeChecking(Node node) {
        return node.ancestors()
                .flatMap(block -> holder(block, "if_statement", "consequence").stream())
                .flatMap(branch -> branch.child("condition").stream())
                .anyMatch(condition -> lastName(condition).equals("TYPE_CHECKING"));
    }

    /** Whether a node is in an annotation of a function's parameter or result, which few programs ever read. */
    public static boolean isInSignatureType(Node node) {
        return node.ancestors()
                .takeWhile(up -> !up.is("block"))
                .anyMatch(up -> up.field().equals("return_type")
                        || (up.field().equals("type")
                                && parent(up, "typed_parameter", "typed_default_parameter")
                                        .isPresent()));
    }

    /** Whether a file leaves its annotations unevaluated. */
    public static boolean defersAnnotations(SourceFile file) {
        return file.path().endsWith(".pyi")
                || file.root().parts().stream()
                        .anyMatch(each -> each.is("future_import_statement")
                                && each.text().contains("annotations"));
    }

    /** What an annotation's brackets hold; nothing if it has none. */
    public static List<Node> typeArguments(Node type) {
        return type.is("generic_type")
                ? type.childOfType("type_parameter").map(Node::parts).orElse(List.of())
                : type.children("subscript");
    }

    /** What stands before an annotation's brackets. */
    public static Node typeHead(Node type) {
        return type.is("generic_type", "subscript") ? first(type).orElse(type) : type;
    }

    /** Without round brackets, and without the node that marks an annotation. */
    public static Node bare(Node expression) {
        Node node = expression;
        while (node.is("parenthesized_expression", "type") && node.parts().size() == 1) {
            node = node.parts().get(0);
        }
        return node;
    }
}
