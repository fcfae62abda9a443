package dev.coedpilot.syntax.python.fix;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.syntax.python.resolve.Meaning;
import dev.coedpilot.syntax.python.resolve.Project;
import dev.coedpilot.syntax.python.resolve.Type;
import dev.coedpilot.syntax.python.resolve.Type.Foreign;
import dev.coedpilot.syntax.python.resolve.Type.Shape;
import dev.coedpilot.syntax.python.tree.Signatures;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Follows values through expressions, and through the variables, fields and results that have no declared type, to the
 * places that cannot take them.
 */
final class ValueUses {
    /** Stands for a result that is only known to be no tuple. */
    static final List<Type> SINGLE = Foreign.of("single", List.of());

    private final Project project;
    private final Set<Node> seen = new HashSet<>();
    private final Deque<Step> open = new ArrayDeque<>();
    private final Set<Misfit> misfits = new LinkedHashSet<>();

    record Misfit(SourceFile file, Node value) {}

    private record Step(SourceFile file, Node value, List<Type> types) {}

    ValueUses(Project project) {
        this.project = project;
    }

    void follow(SourceFile file, Node value, List<Type> types) {
        if (!types.isEmpty() && !types.contains(Meaning.UNKNOWN) && seen.add(value)) {
            open.add(new Step(file, value, types));
        }
    }

    /** Of all the values that were given to {@link #follow}. */
    Set<Misfit> misfits() {
        while (!open.isEmpty()) {
            Step step = open.remove();
            if (new Misuses(project, step.file).test(step.value, step.types)) {
                misfits.add(new Misfit(step.file, step.value));
            } else {
                handOn(step.file, step.value, step.types);
            }
        }
        misfits.removeIf(misfit -> Trees.ignoresTypes(misfit.file, misfit.value));
        return misfits;
    }

    private void handOn(SourceFile file, Node value, List<Type> types) {
        Node up = value.parent().orElseThrow();
        switch (up.type() + "." + value.field()) {
            case "parenthesized_expression.", "boolean_operator.right" -> follow(file, up, types);
            case "boolean_operator.left" -> {
                // What `and` lets through is empty, and an empty one is rarely looked into.
                if (up.childOfType("or").isPresent() || isReturned(up)) {
                    follow(file, up, types.equals(Fit.NONE) ? List.of() : types);
                }
            }
            case "conditional_expression." -> follow(file, up, up.parts().indexOf(value) == 1 ? List.of() : types);
            case "named_expression.value" -> {
                up.child("name").ifPresent(name -> assign(file, name, value, types));
                follow(file, up, types);
            }
            case "assignment.right" -> {
                up.child("left").ifPresent(left -> assign(file, left, value, types));
                follow(file, up, Trees.parent(up, "assignment").isPresent() ? types : List.of());
            }
            case "for_statement.right", "for_in_clause.right" ->
                up.child("left").ifPresent(left -> assign(file, left, left, Type.inside(types, Foreign::elements)));
            case "subscript.value" -> follow(file, up, Type.inside(types, type -> item(type, up)));
            case "binary_operator.left", "binary_operator.right" -> {
                if (Fit.are(types, "list")
                        && up.childOfType("*").isPresent()
                        && up.childOfType("integer").isPresent()) {
                    follow(file, up, types);
                }
            }
            case "call.function" ->
                follow(
                        file,
                        up,
                        Type.inside(types, type -> type.shape() == Shape.CALLABLE ? type.argument(0) : Type.UNKNOWN));
            case "list_comprehension.body" -> follow(file, up, Foreign.of("list", List.of(types)));
            case "generator_expression.body" -> follow(file, up, Foreign.of("generator", List.of(types)));
            case "expression_list.", "tuple." -> {
                if (Signatures.tupleLength(up) > 0) {
                    follow(
                            file,
                            up,
                            Foreign.tuple(up.parts().stream()
                                    .map(item -> item.equals(value) ? types : Type.UNKNOWN)
                                    .toList()));
                }
            }
            case "return_statement." ->
                up.ancestor(Trees.FUNCTION).ifPresent(function -> giveBack(file, function, types));
            default -> {}
        }
    }

    private static boolean isReturned(Node value) {
        return value.ancestors()
                .dropWhile(up -> up.is("boolean_operator", "parenthesized_expression"))
                .limit(1)
                .anyMatch(up -> up.is("return_statement"));
    }

    private static List<Type> item(Foreign container, Node subscript) {
        String index = subscript.child("subscript").map(Node::text).orElse("");
        boolean isSlice = subscript.childOfType("slice").isPresent();
        return switch (container.shape()) {
            case MAPPING -> container.argument(1);
            case SERIES -> isSlice ? List.of(container) : container.elements();
            case TUPLE -> index.matches("\\d") ? container.argument(Integer.parseInt(index)) : Type.UNKNOWN;
            default -> Type.UNKNOWN;
        };
    }

    /** @param blamed what is flagged if the value cannot be unpacked */
    private void assign(SourceFile file, Node target, Node blamed, List<Type> types) {
        if (!target.is("pattern_list", "tuple_pattern", "list_pattern")) {
            store(file, target, blamed, types);
            return;
        }
        List<Node> items = target.parts();
        boolean hasRest = target.childOfType("list_splat_pattern").isPresent();
        if (Fit.all(
                types,
                type -> type.shape() == Shape.TUPLE
                        ? (hasRest
                                ? items.size() - 1 > type.arguments().size()
                                : items.size() != type.arguments().size())
                        : type.is(Fit.NUMBERS + "|None|coroutine|single"))) {
            misfits.add(new Misfit(file, blamed));
        } else if (!hasRest) {
            for (Node item : items) {
                assign(
                        file,
                        item,
                        blamed,
                        Type.inside(
                                types,
                                type -> type.shape() == Shape.TUPLE
                                        ? type.argument(items.indexOf(item))
                                        : type.elements()));
            }
        }
    }

    private void store(SourceFile file, Node target, Node blamed, List<Type> types) {
        Optional<List<Type>> declared = new Expectations(project, file).declaredFor(target);
        if (declared.isPresent()) {
            if (new Fit(project).refuses(declared.get(), types)) {
                misfits.add(new Misfit(file, blamed));
            }
            return;
        }
        Node name = target.child("attribute").orElse(target);
        project.scopes(file).bindingAt(name).ifPresent(variable -> {
            List<Use> reads = project.usesOf(file, name).stream()
                    .filter(use -> isRead(use) && project.reaches(variable, use.file(), tokenOf(use)))
                    .toList();
            if (reads.stream().noneMatch(ValueUses::isTested)) {
                reads.forEach(use -> follow(use.file(), Trees.reference(tokenOf(use)), types));
            }
        });
    }

    private void giveBack(SourceFile file, Node function, List<Type> types) {
        boolean isProperty = Trees.isProperty(function);
        if (function.child("return_type").isPresent()
                || Trees.isGenerator(function)
                // Which of several results a call gets often depends on its arguments.
                || Trees.returned(function).stream()
                                .filter(value -> !value.is("none"))
                                .count()
                        > 1
                || !(isProperty || Results.isUndecorated(function))) {
            return;
        }
        for (Use use : project.usesOf(file, function.child("name").orElseThrow())) {
            Node reference = Trees.reference(tokenOf(use));
            if (isRead(use) && Results.meansOnly(project, use.file(), reference, function)) {
                (isProperty ? Optional.of(reference) : Results.resultAt(tokenOf(use), function))
                        .ifPresent(result -> follow(use.file(), result, types));
            }
        }
    }

    private boolean isRead(Use use) {
        Node token = tokenOf(use);
        return token.isName()
                && use.role() != Use.Role.IMPORT
                && !token.field().equals("name")
                && project.scopes(use.file()).bindingAt(token).isEmpty()
                && Trees.holder(Trees.reference(token), "assignment", "left").isEmpty();
    }

    private static boolean isTested(Use read) {
        return Trees.callWithFirst(Trees.reference(tokenOf(read)))
                .filter(call -> Trees.lastName(call).matches("_?is_?\\w+|hasattr|type|callable"))
                .isPresent();
    }

    private static Node tokenOf(Use use) {
        return use.file().root().at(use.name().start());
    }
}
