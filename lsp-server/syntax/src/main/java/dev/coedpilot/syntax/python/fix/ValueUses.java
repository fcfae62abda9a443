package dev.coedpilot.syntax.python.fix;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.python.resolve.Meaning;
import dev.coedpilot.syntax.python.resolve.Project;
import dev.coedpilot.syntax.python.resolve.Type;
import dev.coedpilot.syntax.python.tree.Scope;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Follows a value through the variables of a file, to the places that cannot take its type. */
record ValueUses(Project project, SourceFile file) {
    /** A value, and the reads of a variable that holds nothing else and is not tested. */
    Stream<Node> copies(Node value) {
        Stream<Node> reads = Trees.holder(value, "assignment", "right")
                .filter(assignment -> assignment.child("type").isEmpty())
                .flatMap(assignment -> assignment.child("left"))
                .or(() -> Trees.holder(value, "named_expression", "value").flatMap(named -> named.child("name")))
                .stream()
                .flatMap(this::reads)
                .filter(read -> read.start() > value.end());
        return Stream.concat(
                Stream.of(value),
                Stream.concat(
                        reads,
                        Trees.parent(value, "parenthesized_expression").stream().flatMap(this::copies)));
    }

    private Stream<Node> reads(Node target) {
        List<Node> reads = project.scopes(file)
                .bindingAt(target)
                .filter(variable -> target.isName()
                        && !variable.scope().is(Scope.Kind.CLASS)
                        && variable.scope().bindings(target.text()).stream()
                                .noneMatch(each -> each.node().is("assignment")
                                        && each.node().child("type").isPresent()))
                .map(project::readsOf)
                .orElse(List.of());
        boolean isTested = reads.stream()
                .flatMap(read -> Trees.callWithFirst(read).stream())
                .anyMatch(call -> Trees.lastName(call).matches("isinstance|hasattr|type|callable"));
        return isTested ? Stream.empty() : reads.stream();
    }

    /** Also those of what is taken out of it. */
    Stream<Node> misfits(Node value, Annotation type) {
        return copies(value).flatMap(copy -> isMisused(copy, type) ? Stream.of(copy) : misfitsOfParts(copy, type));
    }

    private Stream<Node> misfitsOfParts(Node value, Annotation type) {
        Optional<Node> subscript = Trees.holder(value, "subscript", "value");
        if (subscript.isPresent()) {
            return (subscript.get().childOfType("slice").isPresent() ? Optional.<Annotation>empty() : type.item())
                    .stream().flatMap(item -> misfits(subscript.get(), item));
        }
        Stream<Node> targets = Stream.concat(
                Trees.holder(value, "for_statement", "right")
                        .or(() -> Trees.holder(value, "for_in_clause", "right"))
                        .flatMap(loop -> loop.child("left"))
                        .stream(),
                Trees.holder(value, "assignment", "right")
                        .flatMap(assignment -> assignment.child("left"))
                        .filter(left -> left.is("pattern_list", "tuple_pattern", "list_pattern"))
                        .stream()
                        .flatMap(left -> left.parts().stream()));
        return targets.flatMap(this::reads)
                .flatMap(read -> type.element().stream().flatMap(element -> misfits(read, element)));
    }

    private boolean isMisused(Node value, Annotation type) {
        Node up = value.parent().orElseThrow();
        if (value.field().equals("object")) {
            return type.lacks(Trees.lastName(up));
        }
        return (type.isContainer() && needsNoContainer(value, up, type))
                || Annotation.expectedOf(project, file, value)
                        .filter(expected -> expected.refuses(type))
                        .isPresent();
    }

    private boolean needsNoContainer(Node value, Node up, Annotation type) {
        return switch (up.type()) {
            case "call" -> value.field().equals("function");
            case "with_item", "raise_statement", "unary_operator", "await", "decorator" -> true;
            case "as_pattern" -> Trees.parent(up, "with_item").isPresent();
            case "dictionary_splat" -> !type.is("dict");
            case "subscript" ->
                value.field().equals("value")
                        && !type.is("dict")
                        && up.childOfType("string").isPresent();
            case "binary_operator", "augmented_assignment", "comparison_operator" ->
                up.parts().size() == 2
                        && up.childOfType("+", "-", "/", "//", "-=", "<", "<=", ">", ">=")
                                .isPresent()
                        && up.parts().stream().anyMatch(other -> !other.equals(value) && isScalar(other));
            case "argument_list" ->
                Trees.callWithFirst(value).flatMap(call -> call.child("function")).stream()
                        .flatMap(callee -> project.typeOf(file, callee).stream())
                        .anyMatch(callee -> callee instanceof Meaning.Library library
                                && library.name()
                                        .matches("builtins\\.(int|float|open|range)|os\\.path\\.(?!common).*"));
            default -> false;
        };
    }

    private boolean isScalar(Node value) {
        List<Type> types = project.typeOf(file, value);
        return !types.isEmpty()
                && types.stream()
                        .allMatch(type -> type instanceof Type.Foreign foreign && foreign.shape() == Type.Shape.PLAIN);
    }
}
