package dev.coedpilot.syntax.python.fix;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.syntax.python.resolve.Meaning;
import dev.coedpilot.syntax.python.resolve.Project;
import dev.coedpilot.syntax.python.resolve.Type;
import dev.coedpilot.syntax.python.resolve.Type.Shape;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.List;

/** Tells whether the code right around a value cannot take its type. */
record Misuses(Project project, SourceFile file) {
    private static final String INERT = "None|coroutine";

    boolean test(Node value, List<Type> types) {
        Node up = value.parent().orElseThrow();
        boolean isBuiltIn = Fit.are(types, Fit.CONTAINERS + "|str|bytes|" + Fit.NUMBERS + "|" + INERT);
        boolean holdsNothing = Fit.are(types, Fit.NUMBERS + "|" + INERT);
        return switch (up.type() + "." + value.field()) {
            case "attribute.object" -> lacks(types, up);
            case "call.function", "with_item.value", "decorator.", "raise_statement." -> isBuiltIn;
            case "as_pattern." -> isBuiltIn && Trees.parent(up, "with_item").isPresent();
            case "await." -> isBuiltIn && !Fit.are(types, "coroutine");
            case "unary_operator.argument" -> isBuiltIn && !Fit.are(types, Fit.NUMBERS);
            case "dictionary_splat." -> isBuiltIn && !Fit.are(types, "dict");
            case "list_splat." -> holdsNothing && up.field().isEmpty();
            case "for_statement.right", "for_in_clause.right" -> holdsNothing || (isBuiltIn && Trees.isAsync(up));
            case "subscript.value" -> holdsNothing || refusesIndex(types, up);
            case "binary_operator.left",
                    "binary_operator.right",
                    "augmented_assignment.left",
                    "augmented_assignment.right",
                    "comparison_operator." -> up.parts().size() == 2 && refusesOperator(value, types, up);
            default ->
                (holdsNothing && isIterated(value))
                        || new Fit(project).refuses(new Expectations(project, file).of(value), types);
        };
    }

    private boolean lacks(List<Type> types, Node attribute) {
        return Fit.lack(types, Trees.lastName(attribute))
                || (types.stream().allMatch(Type.Instance.class::isInstance)
                        && attribute
                                .child("attribute")
                                .filter(name -> project.resolver().isDangling(file, name.span()))
                                .isPresent());
    }

    private boolean isIterated(Node value) {
        return Trees.callWithFirst(value).flatMap(call -> call.child("function")).stream()
                .flatMap(callee -> project.typeOf(file, callee).stream())
                .anyMatch(callee -> callee instanceof Meaning.Library function
                        && function.name()
                                .matches("builtins\\.(all|any|dict|enumerate|len|list|next|set|sorted|sum|tuple|zip)"));
    }

    private boolean refusesIndex(List<Type> types, Node subscript) {
        Node index = subscript.child("subscript").orElse(subscript);
        return Fit.are(types, "set")
                || (Fit.are(types, "list|tuple|str|bytes") && Fit.are(project.typeOf(file, index), "str|bytes"))
                || (index.text().matches("\\d")
                        && Fit.all(
                                types,
                                type -> type.shape() == Shape.TUPLE
                                        && type.arguments().size() <= Integer.parseInt(index.text())));
    }

    private boolean refusesOperator(Node value, List<Type> types, Node operation) {
        boolean isLeft = value.start() == operation.start();
        List<Type> other = project.typeOf(file, operation.parts().get(isLeft ? 1 : 0));
        String operator = file.content(new Span(
                        operation.parts().get(0).end(), operation.parts().get(1).start()))
                .strip();
        if (operator.endsWith("in")) {
            return !isLeft
                    ? Fit.are(types, Fit.NUMBERS + "|" + INERT)
                    : Fit.are(other, "str") && Fit.are(types, Fit.CONTAINERS + "|" + Fit.NUMBERS + "|" + INERT);
        }
        if (!operator.matches("([-+*/<>]|//|\\*\\*)=?") && !(operator.equals("%") && isLeft)) {
            return false;
        }
        if (Fit.are(types, INERT)) {
            return true;
        }
        if (!Fit.are(types, Fit.CONTAINERS)) {
            return operator.matches("[-+<>]=?")
                    && ((Fit.are(types, "str") && Fit.are(other, Fit.NUMBERS))
                            || (Fit.are(types, Fit.NUMBERS) && Fit.are(other, "str")));
        }
        if (operator.matches("\\*=?")) {
            return Fit.are(other, "str|bytes|float");
        }
        if (operator.equals("+=") && isLeft) {
            return Fit.are(other, Fit.NUMBERS);
        }
        // An array computes with a list, so an operand that is not known proves nothing.
        return Fit.areSingle(other)
                || (operator.equals("+") && Fit.are(other, Fit.CONTAINERS) && areOfOtherClass(types, other));
    }

    private static boolean areOfOtherClass(List<Type> types, List<Type> others) {
        return Fit.all(types, type -> Fit.all(others, other -> !other.is(type.name())));
    }
}
