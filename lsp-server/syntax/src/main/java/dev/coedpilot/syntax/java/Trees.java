package dev.coedpilot.syntax.java;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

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

    /** Whether a node is in the body of a class that starts after another node. */
    static boolean isInClassAfter(Node node, Node other) {
        return node.ancestors().takeWhile(each -> each.start() > other.start()).anyMatch(Trees::isTypeBody);
    }

    static boolean isUnqualifiedCall(Node name) {
        return name.field().equals("name")
                && name.parent()
                        .filter(call -> call.is("method_invocation") && call.start() == name.start())
                        .isPresent();
    }

    /** The dotted name, member access or method reference in which a name follows a qualifier. */
    static Optional<Node> qualifiedAt(Node name) {
        return name.parent()
                .filter(parent -> parent.start() < name.start()
                        && (parent.is("scoped_identifier", "scoped_type_identifier", "field_access", "method_reference")
                                || (parent.is("method_invocation")
                                        && name.field().equals("name"))));
    }

    /** Whether a name is looked up in the scopes around it. */
    static boolean isLeading(Node name) {
        return name.isName()
                && qualifiedAt(name).isEmpty()
                && name.ancestor("import_declaration", "package_declaration").isEmpty()
                && (name.is("type_identifier")
                        || Locals.mayNameVariable(name)
                        || isUnqualifiedCall(name)
                        || hasParent(
                                name,
                                "annotation",
                                "marker_annotation",
                                "scoped_identifier",
                                "record_pattern",
                                "method_reference")
                        || name.field().equals("object"));
    }

    /** The token of another version of its file that has its rank among those of its text, if they are as many. */
    static Optional<Node> counterpart(Node token, SourceFile file, SourceFile other) {
        if (file.content().equals(other.content())) {
            return Optional.of(other.root().at(token.start()));
        }
        Function<SourceFile, List<Node>> alike = each -> each.root().tokens().stream()
                .filter(node -> node.hasText(token.text())
                        && node.ancestor("import_declaration", "package_declaration")
                                .isEmpty())
                .toList();
        List<Node> own = alike.apply(file);
        List<Node> others = alike.apply(other);
        return own.size() == others.size() && own.contains(token)
                ? Optional.of(others.get(own.indexOf(token)))
                : Optional.empty();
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
