package dev.coedpilot.syntax.python.fix;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.Resolver;
import dev.coedpilot.engine.syntax.Signature;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.syntax.python.resolve.Project;
import dev.coedpilot.syntax.python.resolve.Sort;
import dev.coedpilot.syntax.python.resolve.Type;
import dev.coedpilot.syntax.python.tree.Binding;
import dev.coedpilot.syntax.python.tree.Calls;
import dev.coedpilot.syntax.python.tree.Signatures;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the calls, overrides and returns that no longer fit what a function returns. No text is safe for any of them. */
record Results(Project old, Project project, Declaration before, Declaration now) {
    private static final Pattern NUMBER = Pattern.compile("int|float|bool|None");
    private static final Pattern TUPLE_MEMBER = Pattern.compile("count|index|__.*");

    List<Repair> repairs(Usages usages) {
        List<Repair> all = new ArrayList<>();
        if (results(before).equals(results(now)) && annotation(before).equals(annotation(now))) {
            return all;
        }
        for (Use use : usages.uses()) {
            SourceFile file = use.file();
            Calls.around(file.root().at(use.name().start()))
                    .map(call -> Trees.parent(call, "await").orElse(call))
                    .stream()
                    .flatMap(value -> broken(file, value))
                    .distinct()
                    .forEach(value -> all.add(Repair.unresolved(file, value.span(), reason("Uses the result of"))));
        }
        if (Trees.own(definition(now), "yield").isEmpty()) {
            returned(now).stream()
                    .filter(this::contradictsAnnotation)
                    .forEach(value -> all.add(Repair.unresolved(now.file(), value.span(), reason("Returns from"))));
            if (sort(project, now) != Sort.OPEN
                    && written(now).filter(Annotation::refusesNone).isPresent()) {
                Trees.own(definition(now), "return_statement").stream()
                        .filter(statement -> statement.parts().isEmpty())
                        .forEach(statement ->
                                all.add(Repair.unresolved(now.file(), statement.span(), reason("Returns from"))));
            }
        } else if (sort(project, now) != Sort.OPEN
                && Trees.decorators(definition(now)).isEmpty()) {
            Trees.own(definition(now), "yield")
                    .forEach(value -> all.add(Repair.unresolved(now.file(), value.span(), reason("Yields from"))));
        }
        for (Declaration other : usages.family()) {
            if (other.signature().isPresent() && !usages.overridden().contains(other) && isLeftBehind(other)) {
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

    private Stream<Node> broken(SourceFile file, Node result) {
        ValueUses uses = new ValueUses(project, file);
        // A decorator may change what comes out, and a coroutine is not its result.
        boolean isAsWritten = Trees.decorators(definition(now)).stream()
                        .allMatch(each ->
                                Trees.lastName(each).matches("(static|class|abstract)method|override|(lru_)?cache"))
                && result.is("await") == Trees.isAsync(definition(now))
                && callsNoOther(file, result);
        return Stream.concat(
                uses.copies(result).filter(value -> breaks(file, value)),
                written(now).filter(unused -> isAsWritten).stream().flatMap(type -> uses.misfits(result, type)));
    }

    /** An override or an overload has a result of its own. */
    private boolean callsNoOther(SourceFile file, Node result) {
        Node call =
                result.childOfType("call").filter(unused -> result.is("await")).orElse(result);
        return call.child("function").stream()
                .flatMap(callee -> project.typeOf(file, callee).stream())
                .allMatch(callee -> !(callee instanceof Type.Routine routine)
                        || routine.binding().node().equals(definition(now)));
    }

    private Optional<Annotation> written(Declaration function) {
        return definition(function).child("return_type").map(type -> new Annotation(project, function.file(), type));
    }

    private boolean breaks(SourceFile file, Node value) {
        int count = results(now).size();
        Node up = value.parent().orElseThrow();
        Optional<Node> assignment = Trees.holder(value, "assignment", "right");
        Optional<Node> targets = assignment
                .flatMap(each -> each.child("left"))
                .filter(left -> left.is("pattern_list", "tuple_pattern", "list_pattern"));
        if (targets.isPresent()) {
            int size = targets.get().parts().size();
            boolean hasRest = targets.get().childOfType("list_splat_pattern").isPresent();
            return count > 1 ? (hasRest ? size - 1 > count : size != count) : isSingle();
        }
        if (Trees.holder(value, "subscript", "value").isPresent()) {
            String index = up.child("subscript").map(Node::text).orElse("");
            if (up.childOfType("string").isPresent()
                    && (count > 1 || annotation(now).matches("(?is)(\\w+\\.)?(list|set|tuple)(\\[.*])?|str"))) {
                return true;
            }
            return count > 1
                    ? index.matches("\\d") && Integer.parseInt(index) >= count
                    : NUMBER.matcher(annotation(now)).matches();
        }
        if (value.field().equals("object")) {
            return lacks(file, up);
        }
        Optional<Node> expected = up.is("return_statement")
                ? up.ancestor(Trees.FUNCTION).flatMap(caller -> caller.child("return_type"))
                : assignment.flatMap(each -> each.child("type"));
        return expected.filter(type -> excludesNow(Sort.ofAnnotation(project, file, type), type.text()))
                        .isPresent()
                || (annotation(now).equals("None") && up.is("binary_operator"));
    }

    /** Whether the result has no such attribute. */
    private boolean lacks(SourceFile file, Node attribute) {
        if (results(now).size() > 1) {
            return !TUPLE_MEMBER.matcher(Trees.lastName(attribute)).matches();
        }
        if (written(now).filter(type -> type.lacks(Trees.lastName(attribute))).isPresent()) {
            return true;
        }
        Resolver resolver = project.codebase().resolver(project.language());
        return annotation(now).equals("None")
                || attribute
                        .child("attribute")
                        .filter(name -> resolver.isDangling(file, name.span()))
                        .isPresent();
    }

    /** Whether it returns nothing that can be unpacked: a number, or just one item of its old tuple. */
    private boolean isSingle() {
        if (!annotation(now).isEmpty()) {
            return NUMBER.matcher(annotation(now)).matches()
                    || (results(before).size() > 1
                            && results(before).contains(annotation(now))
                            && !annotation(now).contains("["));
        }
        Set<String> items = returned(before).stream()
                .flatMap(tuple -> Trees.bare(tuple).parts().stream())
                .map(Node::text)
                .collect(Collectors.toSet());
        return results(before).size() > 1
                && !returned(now).isEmpty()
                && returned(now).stream().allMatch(value -> items.contains(value.text()));
    }

    private boolean contradictsAnnotation(Node value) {
        int length = Signatures.tupleLength(value);
        if (length > 0 && results(now).size() > 1) {
            return length != results(now).size();
        }
        if (now.file().content(now.file().wholeLines(value.span())).contains("type: ignore")) {
            return false;
        }
        if (written(now).filter(type -> type.refusesValue(now.file(), value)).isPresent()) {
            return true;
        }
        Sort sort = Sort.ofValue(project, now.file(), value);
        if (sort != Sort.OPEN) {
            return sort.excludes(sort(project, now));
        }
        // Code that nobody has touched still returns what it was declared to.
        return definition(now)
                        .child("body")
                        .map(Node::text)
                        .equals(definition(before).child("body").map(Node::text))
                && excludesNow(sort(old, before), annotation(before));
    }

    /** Whether the new type cannot be one that is written so: it is of another sort, or a container of just that. */
    private boolean excludesNow(Sort sort, String type) {
        return sort.excludes(sort(project, now))
                || (sort(project, now) == Sort.CONTAINER
                        && annotation(now).endsWith("[" + type + "]")
                        && !type.matches("(\\w+\\.)?(Any|object)"));
    }

    private boolean isLeftBehind(Declaration other) {
        if (!other.qualifier().isEmpty() || other.owner().equals(now.owner())) {
            return false;
        }
        if (written(now)
                        .filter(type -> written(other)
                                .map(type::refuses)
                                .orElseGet(() -> Trees.own(definition(other), "yield")
                                                .isEmpty()
                                        && Trees.decorators(definition(other)).isEmpty()
                                        && returned(other).stream()
                                                .anyMatch(value -> type.refusesValue(other.file(), value))))
                        .isPresent()
                && extendsOwner(other)) {
            return true;
        }
        return (results(now).size() > 1 && results(other).size() > 1)
                ? results(other).size() != results(now).size()
                : excludesNow(sort(project, other), annotation(other));
    }

    private boolean extendsOwner(Declaration other) {
        return project.bindingOf(other).stream()
                .flatMap(method -> project.classes().order(method.scope()).stream())
                .anyMatch(type -> project.bindingOf(now).map(Binding::scope).equals(Optional.of(type)));
    }

    private static Sort sort(Project project, Declaration function) {
        return definition(function)
                .child("return_type")
                .map(type -> Sort.ofAnnotation(project, function.file(), type))
                .orElse(Sort.OPEN);
    }

    private static List<Node> returned(Declaration function) {
        return Trees.own(definition(function), "return_statement").stream()
                .flatMap(statement -> Trees.first(statement).stream())
                .toList();
    }

    private static List<String> results(Declaration function) {
        return function.signature().map(Signature::results).orElse(List.of());
    }

    private static String annotation(Declaration function) {
        return definition(function).child("return_type").map(Node::text).orElse("");
    }

    private static Node definition(Declaration function) {
        return function.nameNode().parent().orElseThrow();
    }
}
