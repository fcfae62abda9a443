package dev.coedpilot.syntax.ecmascript.resolve;

import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.FOREIGN;
import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.PLATFORM;
import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.UNKNOWN;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.NONE;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.bare;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.inField;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.lastName;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parametersOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.part;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.patternOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.returnType;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.returnedBy;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.unquoted;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.syntax.ecmascript.tree.Binding;
import dev.coedpilot.syntax.ecmascript.tree.Nodes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the conditions around a reference say about its type. */
final class Narrowing {
    /** How many statements before a reference are searched for early exits. */
    private static final int REACH = 40;

    private final Project project;

    Narrowing(Project project) {
        this.project = project;
    }

    /** @param test a condition, or a case of a switch */
    private record Guard(Node test, boolean holds) {}

    Type at(Node reference, Type declared) {
        if ((declared instanceof Type.Plain plain && plain.isPrimitive()) || declared instanceof Type.Value) {
            return declared;
        }
        Type type = declared;
        for (Guard guard : guardsOf(reference)) {
            type = narrow(type, reference.text(), guard.test(), guard.holds());
        }
        return type;
    }

    /** Whether a condition may give it a type that has more members than the declared one. */
    boolean isTested(Node reference) {
        return !testedFor(reference).isEmpty();
    }

    /** Whether the conditions around a reference leave it open that it has a member. */
    boolean mayHave(Node reference, String member) {
        List<Type> tested = testedFor(reference);
        return !tested.isEmpty()
                && Stream.concat(
                                tested.stream(),
                                Stream.of(project.names.of(reference).type().get()))
                        .anyMatch(type -> !project.members.of(type, member).isMissing());
    }

    /** Whether any condition around it speaks of it. */
    boolean isGuarded(Node reference) {
        return mentionsInGuards(reference).findAny().isPresent();
    }

    private Stream<Node> mentionsInGuards(Node reference) {
        String text = reference.text();
        return guardsOf(reference).stream()
                .map(Guard::test)
                .flatMap(test -> (test.is("switch_case", "switch_default")
                        ? Stream.of(child(parent(parent(test)), "value"), child(test, "value"))
                        : Stream.of(test)))
                .flatMap(test -> test.subtree().stream())
                .filter(node -> node.hasText(text));
    }

    private List<Type> testedFor(Node reference) {
        return mentionsInGuards(reference)
                .map(Nodes::parent)
                .flatMap(around -> around.is("arguments")
                        ? predicatesOf(parent(around))
                        : around.is("binary_expression") && holds(around, "instanceof", "in")
                                ? Stream.of(UNKNOWN)
                                : Stream.empty())
                .toList();
    }

    private Stream<Type> predicatesOf(Node call) {
        List<Invocations.Callable> all = project.invocations.candidatesFor(call);
        return all.isEmpty()
                ? Stream.of(UNKNOWN)
                : all.stream().flatMap(callable -> {
                    Node predicate = predicateOf(callable.function());
                    if (exists(predicate)) {
                        return Stream.of(new Type.Written(child(predicate, "type"), callable.given()));
                    }
                    // The compiler infers a predicate from a lone test.
                    return !exists(returnType(callable.function()))
                                    && returnedBy(callable.function()).stream()
                                            .anyMatch(value -> value.subtree().stream()
                                                    .anyMatch(node -> node.is("instanceof", "in", "arguments")))
                            ? Stream.of(UNKNOWN)
                            : Stream.empty();
                });
    }

    private static Node predicateOf(Node function) {
        Node result = returnType(function);
        Node predicate = result.is("asserts") ? part(result, 0) : result;
        return predicate.is("type_predicate") ? predicate : NONE;
    }

    /** The outermost first. */
    private Deque<Guard> guardsOf(Node reference) {
        Node start = reference;
        while (start.is("member_expression")) {
            start = part(start, 0);
        }
        // Further out the name is another variable's.
        Node scope = project.names.lookUp(start, start.isName() ? start.text() : "", Binding.Space.VALUE).stream()
                .map(Binding::scope)
                .findFirst()
                .orElse(NONE);
        Deque<Guard> guards = new ArrayDeque<>();
        for (Node node = reference; exists(parent(node)) && !node.equals(scope); node = parent(node)) {
            Node around = parent(node);
            if (around.is("if_statement", "ternary_expression", "while_statement")
                    && !node.field().equals("condition")) {
                guards.push(new Guard(child(around, "condition"), !node.field().equals("alternative")));
            } else if (inField(node, "right", "binary_expression") && holds(around, "&&", "||")) {
                guards.push(new Guard(child(around, "left"), holds(around, "&&")));
            } else if (node.is("switch_case", "switch_default")) {
                guards.push(new Guard(node, true));
            } else if (around.is("statement_block", "switch_case")
                    && around.children().size() > 3) {
                List<Node> siblings = around.children();
                int index = Collections.binarySearch(siblings, node, Comparator.comparingInt(Node::start));
                for (int before = index - 1; before >= Math.max(0, index - REACH); before--) {
                    Node statement = siblings.get(before);
                    if (statement.is("if_statement") && leaves(child(statement, "consequence"))) {
                        guards.push(new Guard(child(statement, "condition"), false));
                    } else if (statement.is("expression_statement")
                            && statement.children().get(0).is("call_expression")
                            && lastName(child(part(statement, 0), "function"))
                                    .text()
                                    .matches("assert\\w*|invariant")) {
                        guards.push(new Guard(part(statement, 0), true));
                    }
                }
            }
        }
        return guards;
    }

    private static boolean leaves(Node statement) {
        Node last = statement.is("statement_block")
                ? part(statement, statement.parts().size() - 1)
                : statement;
        return last.is("return_statement", "throw_statement", "continue_statement", "break_statement");
    }

    private Type narrow(Type type, String reference, Node condition, boolean isTrue) {
        Node test = bare(condition);
        if (test.is("switch_case", "switch_default")) {
            return byCase(type, reference, test);
        }
        if (test.is("unary_expression") && holds(test, "!")) {
            return narrow(type, reference, part(test, 0), !isTrue);
        }
        if (test.is("call_expression")) {
            return byCall(type, reference, test, isTrue);
        }
        if (isMemberOf(test, reference)) {
            return byMember(type, test, value -> !value.equals(new Type.Literal(String.valueOf(!isTrue))));
        }
        Node left = bare(child(test, "left"));
        Node right = bare(child(test, "right"));
        String operator = test.is("binary_expression") ? child(test, "operator").text() : "";
        return project.bounded(type, () -> switch (operator) {
            case "&&", "||" ->
                operator.equals("&&") == isTrue
                        ? narrow(narrow(type, reference, left, isTrue), reference, right, isTrue)
                        : Type.anyOf(
                                List.of(narrow(type, reference, left, isTrue), narrow(type, reference, right, isTrue)),
                                /* isExact= */ false);
            case "instanceof" ->
                left.hasText(reference)
                        ? to(
                                type,
                                project.invocations.instanceMadeBy(project.inference.typeOf(right), List.of()),
                                isTrue)
                        : type;
            case "in" ->
                right.hasText(reference) && left.is("string")
                        ? keep(
                                type,
                                part -> part == UNKNOWN
                                        || project.members
                                                        .of(part, unquoted(left).text())
                                                        .isMissing()
                                                != isTrue)
                        : type;
            case "===", "==", "!==", "!=" ->
                isMemberOf(left, reference)
                        ? byValues(type, left, List.of(right), operator.startsWith("=") == isTrue)
                        : type;
            default -> type;
        });
    }

    private static boolean isMemberOf(Node node, String reference) {
        return node.is("member_expression") && bare(child(node, "object")).hasText(reference);
    }

    private Type byCase(Type type, String reference, Node branch) {
        Node subject = bare(child(parent(parent(branch)), "value"));
        if (!isMemberOf(subject, reference)) {
            return type;
        }
        List<Node> branches = parent(branch).parts();
        if (branch.is("switch_default")) {
            return inexact(type);
        }
        List<Node> values = new ArrayList<>(List.of(child(branch, "value")));
        for (int index = branches.indexOf(branch) - 1; index >= 0; index--) {
            Node before = branches.get(index);
            if (leaves(part(before, before.parts().size() - 1))) {
                break;
            }
            values.add(child(before, "value"));
        }
        return byValues(type, subject, values, true);
    }

    private Type byValues(Type type, Node member, List<Node> values, boolean isEqual) {
        List<Type> literals = values.stream()
                .map(value -> project.types.resolve(project.inference.typeOf(value)))
                .toList();
        return literals.stream().allMatch(Type.Literal.class::isInstance)
                ? byMember(type, member, value -> literals.contains(value) == isEqual)
                : inexact(type);
    }

    private Type byMember(Type type, Node member, Predicate<Type> isPossible) {
        return keep(type, part -> admits(part, lastName(member).text(), isPossible));
    }

    /** False only if a type's member has literal values alone, and none of them is possible. */
    boolean admits(Type type, String member, Predicate<Type> isPossible) {
        return admits(project.members.of(type, member).type().get(), isPossible);
    }

    private boolean admits(Type values, Predicate<Type> isPossible) {
        List<Type> parts = project.types.alternatives(values).parts();
        return parts.isEmpty()
                || parts.stream()
                        .anyMatch(value -> value instanceof Type.Intersection all
                                ? project.bounded(
                                        true, () -> all.parts().stream().allMatch(each -> admits(each, isPossible)))
                                : !(value instanceof Type.Literal) || isPossible.test(value));
    }

    private Type byCall(Type type, String reference, Node call, boolean isTrue) {
        List<Node> arguments = child(call, "arguments").parts();
        int position = IntStream.range(0, arguments.size())
                .filter(index -> arguments.get(index).hasText(reference))
                .findFirst()
                .orElse(-1);
        if (position < 0) {
            return parent(call).is("expression_statement") && !arguments.isEmpty()
                    ? narrow(type, reference, arguments.get(0), true)
                    : type;
        }
        if (child(call, "function").hasText("Array.isArray")) {
            return keep(
                    type,
                    part -> part == UNKNOWN
                            || (part instanceof Type.Tuple
                                            || project.types.builtInName(part).equals("Array"))
                                    == isTrue);
        }
        for (Invocations.Callable callable : project.invocations.candidatesFor(call)) {
            Node predicate = predicateOf(callable.function());
            List<Node> parameters = parametersOf(callable.function());
            if (exists(predicate)
                    && position < parameters.size()
                    && patternOf(parameters.get(position))
                            .hasText(nameOf(predicate).text())) {
                return to(type, new Type.Written(child(predicate, "type"), callable.given()), isTrue);
            }
        }
        return inexact(type);
    }

    private Type to(Type type, Type tested, boolean isTrue) {
        List<Node> declarations = project.types.alternatives(tested).parts().stream()
                .flatMap(part ->
                        part instanceof Type.Instance instance ? instance.declarations().stream() : Stream.empty())
                .toList();
        Predicate<Type> isTested = part -> part instanceof Type.Instance instance
                && declarations.contains(instance.declarations().get(0));
        if (!isTrue) {
            return inexact(keep(type, isTested.negate()));
        }
        if (project.types.alternatives(type).parts().stream().anyMatch(isTested)) {
            return keep(type, isTested);
        }
        Type resolved = project.types.resolve(tested);
        return resolved == FOREIGN || resolved == PLATFORM ? Type.allOf(List.of(inexact(type), tested)) : tested;
    }

    Type keep(Type type, Predicate<Type> test) {
        Type.Union union = project.types.alternatives(type);
        if (union.parts().size() < 2) {
            return type;
        }
        List<Type> kept = union.parts().stream().filter(test).toList();
        return kept.isEmpty() ? inexact(type) : Type.anyOf(kept, union.isExact());
    }

    Type inexact(Type type) {
        List<Type> parts = project.types.alternatives(type).parts();
        return parts.size() < 2 ? type : new Type.Union(parts, /* isExact= */ false);
    }
}
