package dev.coedpilot.syntax.java;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Span;
import java.util.Optional;

/** Small questions about the grammar's nodes. */
final class Trees {
    private Trees() {}

    static boolean isType(Node node) {
        return node.is(
                "class_declaration",
                "interface_declaration",
                "enum_declaration",
                "record_declaration",
                "annotation_type_declaration");
    }

    static boolean isTypeBody(Node node) {
        return node.is("class_body", "interface_body", "enum_body", "annotation_type_body");
    }

    static boolean hasParent(Node node, String... types) {
        return node.parent().filter(parent -> parent.is(types)).isPresent();
    }

    /** A keyword, or an annotation's simple name. */
    static boolean hasModifier(Node declaration, String modifier) {
        return declaration.childOfType("modifiers").stream()
                .flatMap(modifiers -> modifiers.children().stream())
                .anyMatch(each -> each.child("name")
                        .map(name -> name.child("name").orElse(name))
                        .orElse(each)
                        .hasText(modifier));
    }

    /** Between a list's brackets, of which broken code may lack the last. */
    static Span inside(Node list) {
        int start = Math.min(list.start() + 1, list.end());
        return new Span(
                start, Math.max(start, list.childOfType(")").map(Node::start).orElse(list.end())));
    }

    /** The call, creation or enum constant whose callee ends with a token. */
    static Optional<Node> calledBy(Node callee) {
        Node node = callee;
        while (isLastNameOfParent(node)) {
            node = node.parent().orElseThrow();
        }
        String field = node.field();
        return node.parent().filter(call -> switch (call.type()) {
            case "method_invocation", "enum_constant" -> field.equals("name");
            case "object_creation_expression" -> field.equals("type");
            case "explicit_constructor_invocation" -> field.equals("constructor");
            default -> false;
        });
    }

    private static boolean isLastNameOfParent(Node node) {
        return node.parent()
                .filter(parent -> parent.is("generic_type")
                        ? parent.start() == node.start()
                        : parent.is("scoped_type_identifier") && parent.end() == node.end())
                .isPresent();
    }
}
