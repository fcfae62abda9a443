package dev.coedpilot.syntax.java;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Resolver.Value;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.java.ecj.TypeScope;
import dev.coedpilot.syntax.java.ecj.TypeScope.Member;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The variables that code at one place can read without an error. */
final class Values {
    private final Meanings meanings;
    private final SourceFile file;
    private final int offset;

    /** From the innermost to the root. */
    private final List<Node> around;

    Values(Meanings meanings, SourceFile file, int offset) {
        this.meanings = meanings;
        this.file = file;
        this.offset = offset;
        Node node = file.root().at(offset);
        around = Stream.concat(Stream.of(node), node.ancestors()).toList();
    }

    List<Value> all() {
        Map<String, Optional<Value>> found = new LinkedHashMap<>();
        Deque<Declaration> locals = new ArrayDeque<>(meanings.locals(file).at(offset));
        for (Node body : around.stream().filter(Trees::isTypeBody).toList()) {
            while (!locals.isEmpty() && locals.element().nameNode().start() > body.start()) {
                Declaration local = locals.pop();
                found.putIfAbsent(
                        local.name(), isReadable(local) ? Optional.of(valueOf(local, true)) : Optional.empty());
            }
            for (Member field : meanings.semantics()
                    .scopeAt(file.path(), body.start() + 1)
                    .map(TypeScope::fields)
                    .orElse(List.of())) {
                found.putIfAbsent(
                        field.name(),
                        meanings.declaration(field.symbol())
                                .filter(each -> isReadable(each, field.isStatic(), body))
                                .map(each -> valueOf(each, isIn(each, body) || !hasTypeParameters(each))));
            }
        }
        return found.values().stream().flatMap(Optional::stream).toList();
    }

    private static Value valueOf(Declaration variable, boolean isTypeEvident) {
        return new Value(
                variable.name(),
                variable.name(),
                isTypeEvident && !variable.type().contains("|")
                        ? variable.type().replace("...", "[]")
                        : "");
    }

    private static boolean hasTypeParameters(Declaration field) {
        return field.owner()
                .flatMap(type -> type.node().child("type_parameters"))
                .isPresent();
    }

    private boolean isIn(Declaration field, Node body) {
        return field.file() == file
                && field.owner().flatMap(type -> type.node().child("body")).equals(Optional.of(body));
    }

    /** Whether {@code this} of a type around the place is there. */
    boolean hasInstanceOf(Node body) {
        return within(body)
                .noneMatch(node -> node.is("static_initializer", "constant_declaration", "enum_constant")
                        || Trees.hasModifier(node, "static")
                        || (Trees.isType(node)
                                && (!node.is("class_declaration") || Trees.hasParent(node, "interface_body")))
                        || (node.is("explicit_constructor_invocation")
                                && node.ancestors()
                                        .filter(Trees::isTypeBody)
                                        .findFirst()
                                        .equals(Optional.of(body))));
    }

    private Stream<Node> within(Node outer) {
        return around.stream().takeWhile(node -> node != outer);
    }

    boolean isReadable(Declaration local) {
        Node name = local.nameNode();
        List<Node> between =
                around.stream().takeWhile(node -> node.start() > name.start()).toList();
        Node declarator = name.parent().orElseThrow();
        boolean isBlank = declarator.is("variable_declarator")
                && declarator.child("value").isEmpty()
                && local.kind() == Declaration.Kind.VARIABLE;
        if ((declarator.is("variable_declarator", "resource")
                        && declarator.span().contains(offset))
                || between.stream()
                        .anyMatch(node -> Trees.hasModifier(node, "static")
                                || (Trees.isType(node) && !node.is("class_declaration")))
                || (isBlank && !isAssigned(local.name(), name.start()))
                || isInEarlierCase(name)) {
            return false;
        }
        boolean isCaptured =
                between.stream().anyMatch(node -> node.is("lambda_expression", "guard") || Trees.isTypeBody(node));
        return !isCaptured
                || file.names(local.name()).stream()
                                .filter(each ->
                                        isWritten(each) && meanings.locals(file).isInScope(local, each.start()))
                                .count()
                        <= (isBlank ? 1 : 0);
    }

    /** A jump to a later case skips the variable's value. */
    private boolean isInEarlierCase(Node name) {
        return name.ancestor("local_variable_declaration")
                .flatMap(Node::parent)
                .filter(group -> group.is("switch_block_statement_group")
                        && !group.span().contains(offset))
                .isPresent();
    }

    private static boolean isWritten(Node name) {
        return Trees.hasParent(name, "update_expression")
                || (name.field().equals("left") && Trees.hasParent(name, "assignment_expression"));
    }

    /** Whether a field of the type with that body can be read by its name. */
    boolean isReadable(Declaration field, boolean isStatic, Node body) {
        if (!isStatic && !hasInstanceOf(body)) {
            return false;
        }
        Optional<Node> member =
                within(body).filter(node -> !node.is("enum_body_declarations")).reduce((inner, outer) -> outer);
        if (!isIn(field, body)
                || member.isEmpty()
                || member.get().is("method_declaration")
                || Trees.isType(member.get())) {
            return true;
        }
        boolean isConstructor = member.get().is("constructor_declaration", "compact_constructor_declaration");
        boolean runsStatically = !hasInstanceOf(body) && !isConstructor;
        if (isStatic && !runsStatically) {
            // An enum's constants are made before its static fields are set.
            return !body.is("enum_body");
        }
        boolean hasValue = field.nameNode()
                .parent()
                .flatMap(declarator -> declarator.child("value"))
                .isPresent();
        return (isConstructor || field.node().end() <= offset)
                && (hasValue
                        || member.get().is("compact_constructor_declaration")
                        || isAssigned(field.name(), member.get().start())
                        || delegates(member.get()));
    }

    private boolean delegates(Node constructor) {
        return constructor
                .child("body")
                .flatMap(body -> body.childOfType("explicit_constructor_invocation"))
                .filter(call -> call.end() <= offset && call.childOfType("this").isPresent())
                .isPresent();
    }

    /** By a statement that surely runs between another offset and the place. */
    private boolean isAssigned(String name, int after) {
        return around.stream()
                .filter(node -> node.is("block", "constructor_body", "switch_block_statement_group"))
                .flatMap(block -> block.parts().stream())
                .anyMatch(statement ->
                        statement.start() > after && statement.end() <= offset && assigns(statement, name));
    }

    private static boolean assigns(Node statement, String name) {
        List<Node> parts = statement.parts();
        Predicate<Node> assignsOrJumps = part -> Locals.jumps(part) || assigns(part, name);
        return switch (statement.type()) {
            case "expression_statement" ->
                !parts.isEmpty()
                        && parts.get(0).is("assignment_expression")
                        && parts.get(0)
                                .child("left")
                                .filter(left -> left.hasText(name) || left.hasText("this." + name))
                                .isPresent();
            case "block", "catch_clause" -> parts.stream().anyMatch(part -> assigns(part, name));
            case "if_statement" -> parts.size() == 3 && parts.stream().skip(1).allMatch(assignsOrJumps);
            case "try_statement", "try_with_resources_statement" ->
                parts.stream().filter(part -> part.is("block", "catch_clause")).allMatch(assignsOrJumps);
            default -> false;
        };
    }
}
