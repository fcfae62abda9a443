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
import dev.coedpilot.syntax.ecmascript.resolve.Sort;
import dev.coedpilot.syntax.ecmascript.tree.Binding;
import dev.coedpilot.syntax.ecmascript.tree.Calls;
import dev.coedpilot.syntax.ecmascript.tree.Nodes;
import java.util.ArrayList;
import java.util.List;

/** The places that evidently do not fit a function's new return type. No text is safe there. */
final class ResultChanges {
    private final Side now;
    private final Declaration function;
    private final String oldType;
    private final Node newType;
    private final Sort sort;
    private final List<Repair> repairs = new ArrayList<>();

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
        String reason = "`" + function.name() + "` now returns `" + newType.text() + "`";
        for (Node value : returnedBy(functionOf(function))) {
            if (now.resolver().sortOfValue(function.file(), value).differsFrom(sort)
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
            boolean isPromise = !newType.equals(returnType(functionOf(function)));
            if (exists(call)
                    && isTypeScript(use.file().path())
                    && (!isPromise || parent(call).is("await_expression"))) {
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

        Node pattern = around.is("variable_declarator") ? nameOf(around) : NONE;
        boolean isBroken = now.resolver().sortExpectedOf(file, value).refuses(sort)
                || (pattern.is("array_pattern")
                        && (sort == Sort.NUMBER
                                || sort == Sort.BOOLEAN
                                || sort == Sort.VOID
                                || (newType.is("tuple_type")
                                        && isFixed(newType)
                                        && isFixed(pattern)
                                        && pattern.parts().size()
                                                > newType.parts().size())))
                || (pattern.is("object_pattern")
                        && pattern.parts().stream().anyMatch(entry -> lacks(file, nameOf(entry))))
                || (inField(value, "object", "member_expression") && lacks(file, lastName(around)));
        if (isBroken) {
            repairs.add(Repair.unresolved(file, value.span(), reason));
        } else if (followsVariables && !exists(annotation(around)) && holds(parent(around), "const")) {
            Binding.at(pattern)
                    .ifPresent(binding -> now.resolver()
                            .referencesTo(file, binding)
                            .forEach(use -> check(file, wrapped(use), reason, /* followsVariables= */ false)));
        }
    }

    private boolean lacks(SourceFile file, Node member) {
        return member.isName() && (sort.lacks(member.text()) || now.resolver().isDangling(file, member.span()));
    }

    private static boolean isFixed(Node list) {
        return !holds(list, "rest_type", "optional_type", "optional_parameter", "spread_element", "rest_pattern");
    }
}
