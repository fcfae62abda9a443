package dev.coedpilot.syntax.python.fix;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.Signature;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.engine.syntax.Use;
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
record Results(Declaration before, Declaration now) {
    private static final Pattern SCALAR = Pattern.compile("int|float|bool|None");
    private static final Pattern BUILT_IN = Pattern.compile("int|bool|None|str|bytes|(list|dict|set|tuple)(\\[.*)?");

    List<Repair> repairs(Usages usages) {
        List<Repair> all = new ArrayList<>();
        if (results(before).equals(results(now)) && annotation(before).equals(annotation(now))) {
            return all;
        }
        for (Use use : usages.uses()) {
            Calls.around(use.file().root().at(use.name().start()))
                    .filter(call -> breaks(Trees.parent(call, "await").orElse(call)))
                    .ifPresent(
                            call -> all.add(Repair.unresolved(use.file(), call.span(), reason("Uses the result of"))));
        }
        for (Node statement : Trees.own(definition(now), "return_statement")) {
            if (Trees.first(statement).filter(this::contradictsAnnotation).isPresent()) {
                all.add(Repair.unresolved(now.file(), statement.span(), reason("Returns from")));
            }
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

    private boolean breaks(Node value) {
        int count = results(now).size();
        Node up = value.parent().orElseThrow();
        Optional<Node> targets = Trees.holder(value, "assignment", "right")
                .flatMap(assignment -> assignment.child("left"))
                .filter(left -> left.is("pattern_list", "tuple_pattern", "list_pattern"));
        if (targets.isPresent()) {
            int size = targets.get().parts().size();
            boolean hasRest = targets.get().childOfType("list_splat_pattern").isPresent();
            return count > 1 ? (hasRest ? size - 1 > count : size != count) : isSingle();
        }
        if (Trees.holder(value, "subscript", "value").isPresent()) {
            String index = up.child("subscript").map(Node::text).orElse("");
            return count > 1
                    ? index.matches("\\d") && Integer.parseInt(index) >= count
                    : SCALAR.matcher(annotation(now)).matches();
        }
        boolean isRead = value.field().equals("object") && !Trees.lastName(up).matches("count|index|__.*");
        if (count > 1) {
            return isRead && results(before).size() <= 1;
        }
        return annotation(now).equals("None")
                && (isRead || up.is("binary_operator") || value.field().equals("right"));
    }

    /** Whether it returns nothing that can be unpacked: a number, or just one item of its old tuple. */
    private boolean isSingle() {
        if (!annotation(now).isEmpty()) {
            return SCALAR.matcher(annotation(now)).matches()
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
        String declared = annotation(now);
        int length = Signatures.tupleLength(value);
        if (!BUILT_IN.matcher(declared).matches() && results(now).size() <= 1) {
            return false;
        }
        if (length > 0) {
            return results(now).size() > 1 ? length != results(now).size() : !declared.startsWith("tuple");
        }
        String type =
                switch (value.type()) {
                    case "string" -> "str|bytes";
                    case "integer" -> "int";
                    case "true", "false" -> "bool|int";
                    case "list", "list_comprehension" -> "list.*";
                    case "dictionary", "dictionary_comprehension" -> "dict.*";
                    default -> ".*";
                };
        return !declared.matches(type);
    }

    private boolean isLeftBehind(Declaration other) {
        if (!other.qualifier().isEmpty() || other.owner().equals(now.owner())) {
            return false;
        }
        if (results(now).size() > 1 && results(other).size() > 1) {
            return results(other).size() != results(now).size();
        }
        String declared = annotation(other);
        return declared.equals(annotation(before))
                && Stream.of(declared, annotation(now))
                        .allMatch(type -> BUILT_IN.matcher(type).matches())
                && !head(declared).equals(head(annotation(now)))
                && !(declared.equals("bool") && annotation(now).equals("int"));
    }

    private static String head(String type) {
        return type.replaceFirst("\\[.*", "");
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
