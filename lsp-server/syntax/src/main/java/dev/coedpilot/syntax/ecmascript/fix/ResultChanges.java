package dev.coedpilot.syntax.ecmascript.fix;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.NONE;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.annotation;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.bare;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.closest;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.inField;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isClass;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.lastName;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parametersOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.part;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.returnType;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.returnedBy;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.wrapped;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.syntax.ecmascript.tree.Binding;
import dev.coedpilot.syntax.ecmascript.tree.Calls;
import dev.coedpilot.syntax.ecmascript.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The places that evidently do not fit a function's new return type. No text is safe there. */
final class ResultChanges {
    private final Side now;
    private final Declaration function;
    private final String oldType;
    private final Node newType;
    private final List<Repair> repairs = new ArrayList<>();

    ResultChanges(Side now, Declaration before, Declaration function) {
        this.now = now;
        this.function = function;
        oldType = result(functionOf(before)).text();
        newType = result(functionOf(function));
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
        String reason = "`" + function.name() + "` now returns `" + newType.text() + "`";
        for (Node value : returnedBy(functionOf(function))) {
            if (differs(sortOfValue(function.file(), bare(value)), sortOf(function.file(), newType))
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
            if (!isIgnored && differs(sortOf(relative.file(), type), sortOf(function.file(), newType))) {
                repairs.add(Repair.unresolved(
                        relative.file(), type.span(), "Returns `" + type.text() + "`, but " + reason));
            }
        }
        for (Use use : usages.uses()) {
            Node call =
                    wrapped(Calls.expressionAt(use.file().root().at(use.name().start())));
            boolean isPromise = !newType.equals(returnType(functionOf(function)));
            if (exists(call) && (!isPromise || parent(call).is("await_expression"))) {
                check(
                        use.file(),
                        isPromise ? wrapped(parent(call)) : call,
                        "Expects another result, but " + reason,
                        /* followsVariables= */ true);
            }
        }
        return repairs;
    }

    private void check(SourceFile file, Node value, String reason, boolean followsVariables) {
        Node around = parent(value);
        Node expected =
                switch (around.type()) {
                    case "return_statement", "arrow_function" -> result(closest(value, Nodes::isFunction));
                    case "arguments" -> parameterType(file, value);
                    default -> value.field().equals("value") ? annotation(around) : NONE;
                };
        Node pattern = around.is("variable_declarator") ? nameOf(around) : NONE;
        String sort = sortOf(function.file(), newType);
        boolean isBroken = (expected.hasText(oldType)
                        && !expected.hasText("void")
                        && differs(sortOf(around.is("arguments") ? function.file() : file, expected), sort))
                || (pattern.is("array_pattern")
                        && (sort.matches("number|boolean|void|object")
                                || (newType.is("tuple_type")
                                        && isFixed(newType)
                                        && isFixed(pattern)
                                        && pattern.parts().size()
                                                > newType.parts().size())))
                || (pattern.is("object_pattern")
                        && pattern.parts().stream().anyMatch(entry -> isDangling(file, nameOf(entry))))
                || (inField(value, "object", "member_expression")
                        && (sort.equals("void") || isDangling(file, lastName(around))));
        if (isBroken) {
            repairs.add(Repair.unresolved(file, value.span(), reason));
        } else if (followsVariables && !exists(expected) && holds(parent(around), "const")) {
            Binding.at(pattern)
                    .ifPresent(binding -> now.resolver()
                            .referencesTo(file, binding)
                            .forEach(use -> check(file, wrapped(use), reason, /* followsVariables= */ false)));
        }
    }

    private boolean isDangling(SourceFile file, Node name) {
        return exists(name) && now.resolver().isDangling(file, name.span());
    }

    private Node parameterType(SourceFile file, Node argument) {
        Node callee = lastName(child(parent(parent(argument)), "function"));
        List<Node> parameters = !exists(callee)
                ? List.of()
                : now.resolver()
                        .declarationOf(file, callee)
                        .map(each -> parametersOf(functionOf(each)))
                        .orElse(List.of());
        int position = parent(argument).parts().indexOf(argument);
        Node type = position < parameters.size() ? annotation(parameters.get(position)) : NONE;
        // A name would have to be read in that function's file.
        return type.is("predefined_type", "array_type") ? type : NONE;
    }

    private static boolean isFixed(Node list) {
        return !holds(list, "rest_type", "optional_type", "optional_parameter", "spread_element", "rest_pattern");
    }

    /** An interface may be one that an array fits. */
    private static boolean differs(String one, String other) {
        return !one.isEmpty()
                && !other.isEmpty()
                && !one.equals(other)
                && !Set.of(one, other).equals(Set.of("object", "array"));
    }

    /** Types of different sorts never fit each other. Empty if it is not evident. */
    private String sortOf(SourceFile file, Node type) {
        return switch (type.type()) {
            case "predefined_type" -> type.text().matches("string|number|boolean|void|symbol") ? type.text() : "";
            case "array_type", "tuple_type" -> "array";
            case "object_type" -> type.parts().isEmpty() ? "" : "object";
            case "type_identifier", "generic_type" ->
                now.resolver()
                        .declarationOf(file, lastName(type))
                        .map(each -> parent(each.nameNode()))
                        .filter(each -> !child(each, "body").parts().isEmpty()
                                && (isClass(each) || each.is("interface_declaration")))
                        .map(each -> "object")
                        .orElse("");
            default -> "";
        };
    }

    private String sortOfValue(SourceFile file, Node value) {
        return switch (value.type()) {
            case "string", "template_string" -> "string";
            case "true", "false" -> "boolean";
            case "number", "array", "object" -> value.type();
            case "identifier" ->
                now.resolver()
                        .bindingAt(file, value, value)
                        .filter(binding -> parent(binding.name()).equals(binding.declarer()))
                        .map(binding -> sortOf(file, annotation(binding.declarer())))
                        .orElse("");
            default -> "";
        };
    }
}
