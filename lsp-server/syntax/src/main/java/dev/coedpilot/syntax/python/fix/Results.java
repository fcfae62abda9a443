package dev.coedpilot.syntax.python.fix;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.Signature;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.syntax.python.fix.ValueUses.Misfit;
import dev.coedpilot.syntax.python.resolve.Project;
import dev.coedpilot.syntax.python.resolve.Type;
import dev.coedpilot.syntax.python.resolve.Type.Foreign;
import dev.coedpilot.syntax.python.tree.Binding;
import dev.coedpilot.syntax.python.tree.Calls;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the uses, overrides and returns that no longer fit what a function returns. No text is safe for any of them. */
record Results(Project project, Declaration before, Declaration now) {
    List<Repair> repairs(Usages usages) {
        List<Repair> all = new ArrayList<>();
        if (results(before).equals(results(now)) && annotation(before).equals(annotation(now))) {
            return all;
        }
        misfits(usages)
                .forEach(misfit ->
                        all.add(Repair.unresolved(misfit.file(), misfit.value().span(), reason("Uses the result of"))));
        Node function = definition(now);
        if (!Trees.isGenerator(function)) {
            Trees.own(function, "return_statement").stream()
                    .filter(this::contradictsAnnotation)
                    .map(statement -> Trees.first(statement).orElse(statement))
                    .forEach(value -> all.add(Repair.unresolved(now.file(), value.span(), reason("Returns from"))));
        } else if (Trees.decorators(function).stream()
                        .allMatch(each -> Trees.lastName(each).matches(".*contextmanager|.*method"))
                && new Fit(project).refuses(written(now), Foreign.of("generator", List.of()))) {
            Trees.own(function, "yield")
                    .forEach(value -> all.add(Repair.unresolved(now.file(), value.span(), reason("Yields from"))));
        }
        for (Declaration other : usages.family()) {
            if (other.signature().isPresent()
                    && other.qualifier().isEmpty()
                    && !other.owner().equals(now.owner())
                    && !usages.overridden().contains(other)
                    && isLeftBehind(other)) {
                all.add(Repair.unresolved(other.file(), other.nameNode().span(), reason("Must match")));
            }
        }
        return all;
    }

    private String reason(String start) {
        int count = results(now).size();
        String result =
                count > 1 ? count + " values" : annotation(now).isEmpty() ? "one value" : "`" + annotation(now) + "`";
        return start + " `" + now.name() + "`, which now returns " + result;
    }

    private Set<Misfit> misfits(Usages usages) {
        Node function = definition(now);
        ValueUses values = new ValueUses(project);
        List<Type> result = result();
        for (Use use : isUndecorated(function) ? usages.uses() : List.<Use>of()) {
            Node name = use.file().root().at(use.name().start());
            if (name.isName() && meansOnly(project, use.file(), Trees.reference(name), function)) {
                resultAt(name, function).ifPresent(value -> values.follow(use.file(), value, result));
                if (use.role() == Use.Role.EXACT_REFERENCE && !Trees.isAsync(function)) {
                    values.follow(use.file(), Trees.reference(name), Foreign.callable(result));
                }
            }
        }
        return values.misfits();
    }

    /** Most decorators may change what comes out. */
    static boolean isUndecorated(Node function) {
        return Trees.decorators(function).stream()
                .allMatch(each ->
                        Trees.lastName(each).matches("(static|class|abstract)method|override|final|(lru_)?cache"));
    }

    /** The expression that gives a function's result, where a name calls it. A coroutine is not its result. */
    static Optional<Node> resultAt(Node name, Node function) {
        return Calls.around(name)
                .flatMap(call -> Trees.isAsync(function) ? Trees.parent(call, "await") : Optional.of(call));
    }

    /** An override or an overload has a result of its own. */
    static boolean meansOnly(Project project, SourceFile file, Node callee, Node function) {
        return project.typeOf(file, callee).stream()
                .allMatch(type -> !(type instanceof Type.Routine routine)
                        || routine.binding().node().equals(function));
    }

    private List<Type> result() {
        if (annotation(now).equals("None")) {
            return Fit.NONE;
        }
        List<Type> declared = written(now);
        return isItemOfOldTuple() && !Fit.all(declared, type -> type.shape() != Type.Shape.OTHER)
                ? ValueUses.SINGLE
                : declared;
    }

    /** Without an annotation, only the length of a tuple is told. */
    private List<Type> written(Declaration function) {
        int count = results(function).size();
        return definition(function)
                .child("return_type")
                .map(type -> project.allowedBy(function.file(), type))
                .orElseGet(() -> count > 1 ? Foreign.tuple(Collections.nCopies(count, Type.UNKNOWN)) : Type.UNKNOWN);
    }

    private boolean isItemOfOldTuple() {
        if (results(before).size() < 2 || results(now).size() > 1) {
            return false;
        }
        if (!annotation(now).isEmpty()) {
            return results(before).contains(annotation(now)) && !annotation(now).contains("[");
        }
        Set<String> items = Trees.returned(definition(before)).stream()
                .flatMap(tuple -> Trees.bare(tuple).parts().stream())
                .map(Node::text)
                .collect(Collectors.toSet());
        List<Node> values = Trees.returned(definition(now));
        return !values.isEmpty() && values.stream().allMatch(value -> items.contains(value.text()));
    }

    private boolean contradictsAnnotation(Node statement) {
        if (Trees.ignoresTypes(now.file(), statement)) {
            return false;
        }
        Optional<Node> value = Trees.first(statement).filter(each -> !each.is("none"));
        if (value.isEmpty()) {
            return refusesNone();
        }
        List<Type> given = project.typeOf(now.file(), value.get());
        if (new Fit(project).refuses(written(now), given)) {
            return true;
        }
        // Code that nobody has touched still returns what it was declared to.
        return !isEvident(given)
                && definition(now)
                        .child("body")
                        .map(Node::text)
                        .equals(definition(before).child("body").map(Node::text))
                && refusesWritten(before);
    }

    /** An alias may hide a {@code None}. */
    private boolean refusesNone() {
        return definition(now)
                .child("return_type")
                .map(Trees::bare)
                .filter(type -> Trees.lastName(Trees.typeHead(type))
                        .matches("(?i)" + Fit.CONTAINERS + "|str|bytes|" + Fit.NUMBERS))
                .isPresent();
    }

    private static boolean isEvident(List<Type> types) {
        return types.stream()
                .allMatch(type -> type instanceof Foreign foreign
                        ? foreign.shape() != Type.Shape.OTHER
                        : type instanceof Type.Instance);
    }

    /** Whether the new type cannot be what a function declares, or is a container of just that. */
    private boolean refusesWritten(Declaration other) {
        List<Type> types = other.equals(before)
                ? definition(before)
                        .child("return_type")
                        .map(type -> project.allowedBy(now.file(), definition(now), type))
                        .orElse(Type.UNKNOWN)
                : written(other);
        return new Fit(project).refuses(written(now), types)
                || (Fit.are(written(now), Fit.CONTAINERS)
                        && annotation(now).matches("[\\w.]+\\[" + Pattern.quote(annotation(other)) + "]")
                        && !annotation(other).matches("(\\w+\\.)?(Any|object)"));
    }

    private boolean isLeftBehind(Declaration other) {
        Node function = definition(other);
        if (!extendsOwner(other)) {
            return results(now).size() > 1
                    && results(other).size() > 1
                    && results(other).size() != results(now).size();
        }
        return refusesWritten(other)
                || (annotation(other).isEmpty()
                        && !Trees.isGenerator(function)
                        && isUndecorated(function)
                        && Trees.returned(function).stream()
                                .anyMatch(value -> value.is("none")
                                        ? refusesNone()
                                        : new Fit(project).refuses(written(now), project.typeOf(other.file(), value))));
    }

    private boolean extendsOwner(Declaration other) {
        return project.bindingOf(other).stream()
                .flatMap(method -> project.classes().order(method.scope()).stream())
                .anyMatch(type -> project.bindingOf(now).map(Binding::scope).equals(Optional.of(type)));
    }

    private static List<String> results(Declaration function) {
        return function.signature().map(Signature::results).orElse(List.of());
    }

    private static String annotation(Declaration function) {
        return definition(function).child("return_type").map(Node::text).orElse("");
    }

    static Node definition(Declaration function) {
        return function.nameNode().parent().orElseThrow();
    }
}
