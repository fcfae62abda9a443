package dev.coedpilot.syntax.ecmascript.resolve;

import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.UNKNOWN;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.annotation;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.closest;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isClass;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isRequired;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.lastName;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parametersOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.part;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.returnType;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.syntax.ecmascript.tree.Binding;
import dev.coedpilot.syntax.ecmascript.tree.Nodes;
import java.util.List;

/** Finds where a result that is declared as perhaps null or undefined is taken for granted. */
record Absence(Project project) {
    boolean isOverlooked(Node value) {
        return needsValue(value)
                && mayBeAbsent(value)
                && project.paths.checksNulls(project.indexOf(value).file().path());
    }

    private boolean needsValue(Node value) {
        Node around = parent(value);
        if (Operations.isTakenApart(value)) {
            return !holds(around, "optional_chain", "?.");
        }
        if (around.is("arguments")) {
            // The type of an optional parameter does not say that it is.
            int position = around.parts().indexOf(value);
            return isDemanded(value)
                    && project.invocations.candidatesFor(parent(around)).stream()
                            .map(callable -> parametersOf(callable.function()))
                            .allMatch(parameters -> position < parameters.size()
                                    && isRequired(parameters.get(position))
                                    && isSolid(annotation(parameters.get(position))));
        }
        return around.is("return_statement", "arrow_function")
                ? isSolid(Misfits.resultType(closest(value, Nodes::isFunction)))
                : around.is("variable_declarator") && isSolid(annotation(around));
    }

    private boolean isDemanded(Node argument) {
        return project.demands.of(argument) != UNKNOWN;
    }

    /** A lookup or a mapping may hide that a type is optional. */
    private boolean isSolid(Node type) {
        Type written = new Type.Written(type);
        return !project.assignability.admitsNothing(written)
                && (type.is("predefined_type", "array_type")
                        || project.types.meaningOf(type).names().stream()
                                .map(Nodes::parent)
                                .anyMatch(each -> isClass(each) || each.is("interface_declaration")));
    }

    private boolean mayBeAbsent(Node value) {
        if (value.is("parenthesized_expression")) {
            return mayBeAbsent(part(value, 0));
        }
        if (value.is("identifier")) {
            return project.names.lookUp(value, value.text(), Binding.Space.VALUE).stream()
                    .anyMatch(variable -> {
                        Node declarer = variable.declarer();
                        return holds(parent(declarer), "const")
                                && nameOf(declarer).equals(variable.name())
                                && !exists(annotation(declarer))
                                && !child(declarer, "value").is("identifier", "parenthesized_expression")
                                && mayBeAbsent(child(declarer, "value"))
                                && isUncheckedAt(value, variable);
                    });
        }
        Node call = value.is("await_expression") ? part(value, 0) : value;
        List<Invocations.Callable> called =
                call.is("call_expression") ? project.invocations.candidatesFor(call) : List.of();
        if (called.size() != 1) {
            return false;
        }
        Node type = returnType(called.get(0).function());
        Node result = value.is("await_expression") && lastName(type).hasText("Promise")
                ? part(child(type, "type_arguments"), 0)
                : type;
        return result.is("union_type")
                && result.subtree(node -> node.is("union_type", "literal_type")).stream()
                        .anyMatch(node -> node.is("null", "undefined"));
    }

    /** Any earlier use that does not itself need the value may be a check. */
    private boolean isUncheckedAt(Node use, Binding variable) {
        return project.indexOf(use).identifiers(use.text()).stream()
                        .filter(earlier -> variable.name().end() <= earlier.start() && earlier.start() < use.start())
                        .allMatch(this::needsValue)
                && !project.narrowing.isGuarded(use);
    }
}
