package dev.coedpilot.syntax.ecmascript.fix;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.NONE;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.annotation;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.closest;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.inField;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isTypeScript;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.lastName;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parametersOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.part;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.patternOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.returnType;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.returnedBy;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.wrapped;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.syntax.ecmascript.resolve.Sort;
import dev.coedpilot.syntax.ecmascript.tree.Binding;
import dev.coedpilot.syntax.ecmascript.tree.Calls;
import dev.coedpilot.syntax.ecmascript.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The places that evidently do not fit a function's new return type. No text is safe there. */
final class ResultChanges {
    private final Side now;
    private final Declaration function;
    private final String oldType;
    private final Node newType;
    private final Sort sort;

    ResultChanges(Side now, Declaration before, Declaration function) {
        this.now = now;
        this.function = function;
        oldType = result(functionOf(before)).text();
        newType = result(functionOf(function));
        sort = now.resolver().sortOfType(function.file(), newType);
    }

    /** The node that has a declaration's parameters. */
    static Node functionOf(Declaration declaration) {
        return declaration
                .signature()
                .map(signature -> declaration.node().at(signature.list().start()))
                .map(token -> closest(token, Nodes::isFunction))
                .orElse(NONE);
    }

    private static Node result(Node function) {
        Node type = returnType(function);
        return lastName(type).hasText("Promise") ? part(child(type, "type_arguments"), 0) : type;
    }

    List<Repair> repairs(Usages usages) {
        if (!exists(newType) || newType.hasText(oldType)) {
            return List.of();
        }
        List<Repair> repairs = new ArrayList<>();
        String reason = "`" + function.name() + "` now returns `" + newType.text() + "`";
        for (Node value : returnedBy(functionOf(function))) {
            if (now.resolver().misfitsIn(function.file()).isWrongResult(value, newType)
                    || (value.is("array")
                            && newType.is("tuple_type")
                            && isFixed(value)
                            && isFixed(newType)
                            && value.parts().size() != newType.parts().size())) {
                repairs.add(Repair.unresolved(function.file(), value.span(), "Returns something else, but " + reason));
            }
        }
        for (Declaration relative : usages.family()) {
            Node type = result(functionOf(relative));
            boolean isIgnored = (usages.overridden().contains(relative) ? type : newType).hasText("void");
            if (!isIgnored && now.resolver().sortOfType(relative.file(), type).differsFrom(sort)) {
                repairs.add(Repair.unresolved(
                        relative.file(), type.span(), "Returns `" + type.text() + "`, but " + reason));
            }
        }
        for (Use use : usages.uses()) {
            Node call =
                    wrapped(Calls.expressionAt(use.file().root().at(use.name().start())));
            if (exists(call) && isTypeScript(use.file().path())) {
                brokenBy(use.file(), call)
                        .forEach(value -> repairs.add(
                                Repair.unresolved(use.file(), value.span(), "Expects another result, but " + reason)));
            }
        }
        return repairs;
    }

    private Stream<Node> brokenBy(SourceFile file, Node call) {
        Node around = parent(call);
        if (newType.equals(returnType(functionOf(function)))) {
            return brokenFrom(file, call);
        }
        if (around.is("await_expression")) {
            return brokenFrom(file, wrapped(around));
        }
        if (around.is("member_expression") && lastName(around).hasText("then")) {
            Node callback = part(child(Calls.expressionAt(lastName(around)), "arguments"), 0);
            return parametersOf(callback).stream()
                    .limit(1)
                    .filter(parameter -> !exists(annotation(parameter)))
                    .flatMap(parameter -> brokenThrough(file, patternOf(parameter)));
        }
        return around.is("return_statement", "arrow_function")
                        && holds(closest(call, Nodes::isFunction), "async")
                        && now.resolver().misfitsIn(file).isUnexpected(call, /* isAwaited= */ true)
                ? Stream.of(call)
                : Stream.empty();
    }

    /** A variable without a type takes anything, so it is its uses that break. */
    private Stream<Node> brokenFrom(SourceFile file, Node value) {
        Node around = parent(value);
        return isUntypedVariable(around) && nameOf(around).isName()
                ? brokenThrough(file, nameOf(around))
                : Stream.of(value).filter(each -> isBroken(file, each));
    }

    private Stream<Node> brokenThrough(SourceFile file, Node variable) {
        return Binding.at(variable).stream()
                .flatMap(binding -> now.resolver().referencesTo(file, binding).stream())
                .map(Nodes::wrapped)
                .filter(use -> isBroken(file, use));
    }

    private static boolean isUntypedVariable(Node node) {
        return node.is("variable_declarator") && !exists(annotation(node));
    }

    private boolean isBroken(SourceFile file, Node value) {
        Node around = parent(value);
        Node pattern = around.is("variable_declarator") ? nameOf(around) : NONE;
        Sort given = sortOf(file, value);
        boolean isIterated = pattern.is("array_pattern")
                || (inField(value, "right", "for_in_statement") && holds(around, "of"))
                || (around.is("spread_element") && parent(around).is("array", "arguments"));
        return (!isUntypedVariable(around)
                        && now.resolver().misfitsIn(file).isUnexpected(value, /* isAwaited= */ false))
                || (isIterated && (given == Sort.NUMBER || given == Sort.BOOLEAN || given == Sort.VOID))
                || (pattern.is("array_pattern")
                        && given == Sort.ARRAY
                        && newType.is("tuple_type")
                        && isFixed(newType)
                        && isFixed(pattern)
                        && pattern.parts().size() > newType.parts().size())
                || (pattern.is("object_pattern")
                        && pattern.parts().stream().anyMatch(entry -> lacks(file, given, nameOf(entry))))
                || (inField(value, "object", "member_expression") && lacks(file, given, lastName(around)))
                || (inField(value, "function", "call_expression")
                        && (given == Sort.ARRAY || Sort.PRIMITIVE.includes(given)))
                || (around.is("binary_expression") && isWrongOperand(file, value, given));
    }

    /** An overload, an override or a test of its type may give a value another sort than the one that is declared. */
    private Sort sortOf(SourceFile file, Node value) {
        Sort found = now.resolver().sortOfValue(file, value);
        return found == Sort.PRIMITIVE && found.includes(sort) ? sort : found;
    }

    private boolean isWrongOperand(SourceFile file, Node value, Sort given) {
        Node operation = parent(value);
        Sort other =
                now.resolver().sortOfValue(file, child(operation, value.field().equals("left") ? "right" : "left"));
        return switch (child(operation, "operator").text()) {
            case "-", "*", "/", "%", "**", "<<", ">>", ">>>", "&", "|", "^" -> given.differsFrom(Sort.NUMBER);
            case "+" -> other == Sort.NUMBER && given.differsFrom(Sort.NUMBER) && given.differsFrom(Sort.STRING);
            case "===", "!==", "==", "!=", "<", "<=", ">", ">=" -> given.differsFrom(other);
            default -> false;
        };
    }

    private boolean lacks(SourceFile file, Sort given, Node member) {
        return member.isName() && (given.lacks(member.text()) || now.resolver().isDangling(file, member.span()));
    }

    private static boolean isFixed(Node list) {
        return !holds(list, "rest_type", "optional_type", "optional_parameter", "spread_element", "rest_pattern");
    }
}
