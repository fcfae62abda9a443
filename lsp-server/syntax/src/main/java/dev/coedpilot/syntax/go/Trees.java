package dev.coedpilot.syntax.go;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Span;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * The shapes of Go's trees. The grammar cannot tell {@code a.b[i](x)} from a conversion to a generic type, so whatever
 * reads selectors, indexes and calls through here takes both forms.
 */
final class Trees {
    private Trees() {}

    static boolean isExported(String name) {
        return !name.isEmpty() && Character.isUpperCase(name.codePointAt(0));
    }

    /** The root stands for its own parent. */
    static Node parent(Node node) {
        return node.parent().orElse(node);
    }

    static boolean isIn(Node node, String field, String... parents) {
        return node.field().equals(field) && parent(node).is(parents);
    }

    static List<Node> partsOf(Node node, String field) {
        return node.child(field).map(Node::parts).orElse(List.of());
    }

    /** Without the brackets and the wrappers that mean nothing. */
    static Node inner(Node node) {
        while (node.is("parenthesized_expression", "parenthesized_type", "literal_element", "type_elem")
                && node.parts().size() == 1) {
            node = node.parts().get(0);
        }
        return node;
    }

    /** With the brackets around it. */
    static Node outer(Node node) {
        while (parent(node).is("parenthesized_expression", "parenthesized_type")) {
            node = parent(node);
        }
        return node;
    }

    /** The {@code a} before the {@code b} of {@code a.b}. */
    static Optional<Node> operandBefore(Node name) {
        if (isIn(name, "field", "selector_expression")) {
            return parent(name).child("operand");
        }
        return isIn(name, "name", "qualified_type") ? parent(name).child("package") : Optional.empty();
    }

    /** The {@code b} after the {@code a} of {@code a.b}. */
    static Optional<Node> nameAfter(Node operand) {
        if (isIn(operand, "operand", "selector_expression")) {
            return parent(operand).child("field");
        }
        return isIn(operand, "package", "qualified_type") ? parent(operand).child("name") : Optional.empty();
    }

    /** A name with what qualifies it. */
    static Node reference(Node name) {
        return operandBefore(name).isPresent() ? parent(name) : name;
    }

    /** The {@code T} of {@code *p.T[int]}, or the {@code b} of {@code a.b}. */
    static Optional<Node> lastName(Node expression) {
        Optional<Node> node = Optional.of(expression);
        while (node.isPresent() && !node.get().isName()) {
            Node bare = inner(node.get());
            node = switch (bare.type()) {
                case "pointer_type" -> bare.parts().stream().findFirst();
                case "generic_type", "type_instantiation_expression" -> bare.child("type");
                case "qualified_type" -> bare.child("name");
                case "selector_expression" -> bare.child("field");
                default -> Optional.of(bare).filter(Node::isName);
            };
        }
        return node;
    }

    /** What stands before square brackets, be they an index or type arguments. */
    static Optional<Node> indexed(Node node) {
        return node.child("operand").or(() -> node.child("type"));
    }

    static List<Node> indexes(Node node) {
        List<Node> parts = node.parts();
        return node.is("generic_type")
                ? partsOf(node, "type_arguments")
                : parts.subList(Math.min(1, parts.size()), parts.size());
    }

    static boolean isKey(Node name) {
        return parent(name).is("literal_element") && parent(name).field().equals("key");
    }

    static boolean isCall(Node node) {
        return node.is("call_expression", "type_conversion_expression");
    }

    static Optional<Node> callee(Node call) {
        return call.child(call.is("call_expression") ? "function" : "type");
    }

    static List<Node> arguments(Node call) {
        return call.is("call_expression") ? partsOf(call, "arguments") : call.children("operand");
    }

    /** The call of what a name stands for, also with type arguments between them. */
    static Optional<Node> callOf(Node name) {
        Node callee = reference(name);
        if (isIn(callee, "operand", "index_expression")
                || isIn(callee, "type", "generic_type", "type_instantiation_expression")) {
            callee = parent(callee);
        }
        callee = outer(callee);
        return isIn(callee, "function", "call_expression") || isIn(callee, "type", "type_conversion_expression")
                ? callee.parent()
                : Optional.empty();
    }

    /** Inside a node's round brackets. */
    static Span inBrackets(Node node) {
        int start = node.childOfType("(").map(Node::end).orElse(node.start());
        return new Span(
                start, Math.max(start, node.childOfType(")").map(Node::start).orElse(node.end())));
    }

    static Optional<Node> functionAround(Node node) {
        return node.ancestor("func_literal", "function_declaration", "method_declaration");
    }

    static Optional<Node> receiverType(Node method) {
        return partsOf(method, "receiver").stream().findFirst().flatMap(receiver -> receiver.child("type"));
    }

    /** The names that a method's receiver gives to its type's parameters. */
    static List<Node> receiverTypeParameters(Node method) {
        return receiverType(method).stream()
                .flatMap(type -> type.subtree().stream())
                .filter(node -> node.isName() && parent(node).is("type_elem"))
                .toList();
    }

    static List<Node> typeParameters(Node declaration) {
        return partsOf(declaration, "type_parameters").stream()
                .flatMap(group -> group.children("name").stream())
                .toList();
    }

    /** For each parameter of a list, the group that declares it. */
    static List<Node> slots(Node list) {
        return list.parts().stream()
                .filter(group -> group.child("type").isPresent())
                .flatMap(group ->
                        Collections.nCopies(Math.max(1, group.children("name").size()), group).stream())
                .toList();
    }

    /** One type for each result. */
    static List<Node> results(Node function) {
        return function.child("result")
                .map(result -> result.is("parameter_list")
                        ? slots(result).stream()
                                .flatMap(group -> group.child("type").stream())
                                .toList()
                        : List.of(result))
                .orElse(List.of());
    }

    static List<Node> fields(Node struct) {
        return struct.childOfType("field_declaration_list").map(Node::parts).orElse(List.of());
    }

    /** The type that an entry of a struct or an interface embeds. */
    static Optional<Node> embedded(Node entry) {
        if (entry.is("type_elem")) {
            return Optional.of(inner(entry));
        }
        return entry.is("field_declaration") && entry.child("name").isEmpty() ? entry.child("type") : Optional.empty();
    }

    /** What an assignment or a declaration gives its values to. */
    static List<Node> targets(Node statement) {
        return statement.is("var_spec", "const_spec") ? statement.children("name") : partsOf(statement, "left");
    }

    static List<Node> values(Node statement) {
        return statement
                .child(statement.is("var_spec", "const_spec") ? "value" : "right")
                .map(value -> value.is("expression_list") ? value.parts() : List.of(value))
                .orElse(List.of());
    }

    /** The statement of which a name is one of the targets. */
    static Node statementOf(Node target) {
        return parent(target).is("expression_list") ? parent(parent(target)) : parent(target);
    }
}
