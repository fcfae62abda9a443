package dev.coedpilot.syntax.ecmascript.resolve;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.NONE;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.annotation;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.bare;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.inField;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.lastName;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.unquoted;

import dev.coedpilot.engine.syntax.Node;
import java.util.List;

/** What cannot be done with a value of a type: reading, indexing, calling, iterating or reckoning with it. */
record Operations(Project project) {
    /** @param cases it is enough that one of these types does not allow it */
    boolean refuse(Node value, List<Type> cases) {
        return cases.stream().anyMatch(type -> {
            if (Assignability.isVoid(type)) {
                return isTakenApart(value);
            }
            List<Type> parts = project.types.alternatives(type).parts();
            return (!parts.isEmpty() && parts.stream().allMatch(part -> refuse(value, part)))
                    || (cases.size() == 1
                            && isCondition(value)
                            && Sort.of(project, type) == Sort.PROMISE
                            && !project.assignability.admitsNothing(type));
        });
    }

    static boolean isTakenApart(Node value) {
        return inField(value, "object", "member_expression", "subscript_expression")
                || isIterated(value)
                || patternFor(value).is("object_pattern");
    }

    /** Of a call alone, as a variable may be optional without its type telling. */
    private static boolean isCondition(Node value) {
        return bare(value).is("call_expression")
                && !bare(value).text().contains("?.")
                && inField(value, "condition", "if_statement", "ternary_expression");
    }

    private static Node patternFor(Node value) {
        return inField(value, "value", "variable_declarator") && !exists(annotation(parent(value)))
                ? nameOf(parent(value))
                : NONE;
    }

    private static boolean isIterated(Node value) {
        Node around = parent(value);
        return patternFor(value).is("array_pattern")
                || (inField(value, "right", "for_in_statement") && holds(around, "of"))
                || (around.is("spread_element") && parent(around).is("array", "arguments"));
    }

    private boolean refuse(Node value, Type type) {
        Node around = parent(value);
        Node pattern = patternFor(value);
        Sort sort = Sort.of(project, type);
        if (isIterated(value)) {
            return sort == Sort.NUMBER
                    || sort == Sort.BOOLEAN
                    || sort == Sort.PROMISE
                    || (type instanceof Type.Tuple tuple
                            && !holds(pattern, "rest_pattern", "assignment_pattern")
                            && pattern.parts().size() > tuple.parts().size());
        }
        if (pattern.is("object_pattern")) {
            return pattern.parts().stream().anyMatch(entry -> lacks(type, nameOf(entry)));
        }
        if (inField(value, "object", "member_expression")) {
            return lacks(type, lastName(around));
        }
        if (inField(value, "object", "subscript_expression")) {
            Node index = child(around, "index");
            return sort == Sort.PROMISE
                    || sort == Sort.NUMBER
                    || sort == Sort.BOOLEAN
                    || (sort == Sort.ARRAY && (index.is("string") ? lacks(type, unquoted(index)) : isName(index)));
        }
        if (inField(value, "function", "call_expression")) {
            return sort.differsFrom(Sort.FUNCTION);
        }
        return around.is("binary_expression", "augmented_assignment_expression") && isWrongOperand(value, sort);
    }

    private boolean lacks(Type type, Node member) {
        return (member.isName() || member.is("string_fragment"))
                && !member.text().matches("\\d+")
                && project.assignability.lacks(type, member.text());
    }

    /** The keys of {@code for (key in list)} are strings too, so only a declared one counts. */
    private boolean isName(Node index) {
        Type type = project.inference.typeOf(index);
        return type instanceof Type.Written && Sort.of(project, type) == Sort.STRING;
    }

    private boolean isWrongOperand(Node value, Sort sort) {
        Node operation = parent(value);
        Type other = project.inference.typeOf(child(operation, value.field().equals("left") ? "right" : "left"));
        return switch (child(operation, "operator").text()) {
            case "-", "*", "/", "%", "**", "<<", ">>", ">>>", "&", "|", "^", "-=", "*=", "/=", "|=", "&=" ->
                sort.differsFrom(Sort.NUMBER);
            case "+", "+=" ->
                Sort.of(project, other) == Sort.NUMBER
                        && sort.differsFrom(Sort.NUMBER)
                        && sort.differsFrom(Sort.STRING);
            case "===", "!==", "==", "!=", "<", "<=", ">", ">=" ->
                sort.differsFrom(Sort.of(project, other))
                        && project.assignability.areDisjoint(project.inference.typeOf(value), other);
            default -> false;
        };
    }
}
