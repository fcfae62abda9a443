package dev.coedpilot.syntax.java;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The scopes of one file's local variables and parameters. They follow from its tree alone. */
final class Locals {
    private final Map<String, List<Declaration>> byName = new LinkedHashMap<>();
    private final Map<Declaration, List<Span>> scopes = new HashMap<>();
    private final List<Declaration> all;

    Locals(SourceFile file) {
        all = file.declarations().stream().filter(Locals::isVariable).toList();
        all.forEach(each ->
                byName.computeIfAbsent(each.name(), unused -> new ArrayList<>()).add(each));
    }

    static boolean isVariable(Declaration declaration) {
        return declaration.kind() == Declaration.Kind.VARIABLE || declaration.kind() == Declaration.Kind.PARAMETER;
    }

    /** The innermost of that name. A field of a class between the two may still hide it. */
    Optional<Declaration> find(String name, int offset) {
        List<Declaration> named = byName.getOrDefault(name, List.of());
        for (int index = named.size() - 1; index >= 0; index--) {
            if (isInScope(named.get(index), offset)) {
                return Optional.of(named.get(index));
            }
        }
        return Optional.empty();
    }

    /** From the innermost. */
    List<Declaration> at(int offset) {
        List<Declaration> found = new ArrayList<>(
                all.stream().filter(each -> isInScope(each, offset)).toList());
        Collections.reverse(found);
        return found;
    }

    boolean isInScope(Declaration variable, int offset) {
        return variable.nameNode().start() < offset
                && scopes.computeIfAbsent(variable, Locals::scopeOf).stream().anyMatch(span -> span.contains(offset));
    }

    /** Whether a name stands where a variable can: it is no member after a dot, no method, label, type or package. */
    static boolean mayNameVariable(Node name) {
        Node parent = name.parent().orElse(name);
        return name.is("identifier")
                && switch (parent.type()) {
                    case "method_reference" ->
                        parent.start() == name.start()
                                && parent.childOfType("new").isEmpty();
                    case "field_access", "method_invocation" ->
                        name.field().equals("object")
                                && parent.childOfType("this", "super").isEmpty();
                    case "scoped_identifier",
                            "import_declaration",
                            "package_declaration",
                            "labeled_statement",
                            "break_statement",
                            "continue_statement",
                            "record_pattern",
                            "type_pattern",
                            "record_pattern_component",
                            "inferred_parameters" -> false;
                    default ->
                        !name.field().equals("name")
                                && !name.field().equals("key")
                                && !name.field().equals("parameters");
                };
    }

    private static List<Span> scopeOf(Declaration variable) {
        Node name = variable.nameNode();
        for (Node holder : name.ancestors().limit(3).toList()) {
            switch (holder.type()) {
                case "enhanced_for_statement", "lambda_expression" -> {
                    return spans(holder.child("body"));
                }
                case "formal_parameters", "inferred_parameters", "catch_formal_parameter" -> {
                    return spans(holder.parent().flatMap(owner -> owner.child("body")));
                }
                case "resource" -> {
                    return rest(
                            name,
                            holder.ancestor("try_with_resources_statement")
                                    .flatMap(statement -> statement.child("body")));
                }
                case "local_variable_declaration" -> {
                    return rest(
                            name,
                            holder.parent()
                                    .flatMap(block -> block.is("switch_block_statement_group")
                                            ? block.parent()
                                            : Optional.of(block)));
                }
                case "instanceof_expression", "type_pattern", "record_pattern_component" -> {
                    return name.ancestor("instanceof_expression", "switch_label")
                            .map(Locals::patternScope)
                            .orElse(List.of());
                }
                default -> {}
            }
        }
        return List.of();
    }

    /** A pattern's variable is in scope wherever the pattern has surely matched. */
    private static List<Span> patternScope(Node test) {
        if (test.is("switch_label")) {
            return spans(test.parent());
        }
        List<Span> scope = new ArrayList<>();
        boolean whenTrue = true;
        Node node = test;
        for (Node parent : test.ancestors().toList()) {
            String operator = parent.child("operator").map(Node::text).orElse("");
            if (operator.equals("!")) {
                whenTrue = !whenTrue;
            } else if (operator.equals(whenTrue ? "&&" : "||")) {
                scope.addAll(rest(node, Optional.of(parent)));
            } else if (!parent.is("parenthesized_expression")) {
                if (node.field().equals("condition") || parent.is("guard")) {
                    scope.addAll(branches(parent, whenTrue));
                }
                break;
            }
            node = parent;
        }
        return scope;
    }

    private static List<Span> branches(Node statement, boolean whenTrue) {
        if (statement.is("guard")) {
            return whenTrue ? spans(statement.parent().flatMap(Node::parent)) : List.of();
        }
        List<Span> scope = new ArrayList<>();
        boolean reachesOn;
        if (statement.is("if_statement", "ternary_expression")) {
            scope.addAll(spans(statement.child(whenTrue ? "consequence" : "alternative")));
            reachesOn = statement
                    .child(whenTrue ? "alternative" : "consequence")
                    .filter(Locals::jumps)
                    .isPresent();
        } else {
            scope.addAll(whenTrue && !statement.is("do_statement") ? spans(Optional.of(statement)) : List.of());
            reachesOn = !whenTrue;
        }
        if (reachesOn) {
            scope.addAll(rest(
                    statement,
                    statement
                            .parent()
                            .filter(block -> block.is("block", "constructor_body", "switch_block_statement_group"))));
        }
        return scope;
    }

    /** Whether a statement surely does not end normally. */
    static boolean jumps(Node statement) {
        List<Node> parts = statement.parts();
        return switch (statement.type()) {
            case "return_statement", "throw_statement", "break_statement", "continue_statement", "yield_statement" ->
                true;
            case "block", "synchronized_statement", "catch_clause" ->
                !parts.isEmpty() && jumps(parts.get(parts.size() - 1));
            case "if_statement" -> parts.size() == 3 && jumps(parts.get(1)) && jumps(parts.get(2));
            case "try_statement", "try_with_resources_statement" ->
                parts.stream().filter(part -> part.is("block", "catch_clause")).allMatch(Locals::jumps);
            default -> false;
        };
    }

    private static List<Span> rest(Node after, Optional<Node> until) {
        return until.filter(end -> end.end() >= after.end()).map(end -> new Span(after.end(), end.end())).stream()
                .toList();
    }

    private static List<Span> spans(Optional<Node> node) {
        return node.map(Node::span).stream().toList();
    }
}
