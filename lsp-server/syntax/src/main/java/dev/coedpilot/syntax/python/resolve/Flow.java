package dev.coedpilot.syntax.python.resolve;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.syntax.python.resolve.Meaning.Symbol;
import dev.coedpilot.syntax.python.tree.Binding;
import dev.coedpilot.syntax.python.tree.Calls;
import dev.coedpilot.syntax.python.tree.Scope;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Which bindings and tests hold at a place, as far as the nesting of blocks shows. */
final class Flow {
    /** More would make a long function's cost quadratic. */
    private static final int MOST_BINDINGS = 24;

    /** @param region where the subject is of the type */
    record Test(Node type, Span region) {}

    private Flow() {}

    /** The bindings whose value a name may have. */
    static List<Binding> reaching(Symbol symbol, Scope around, int offset) {
        List<Binding> all = symbol.bindings();
        boolean isInline = around.outwards()
                .filter(scope -> scope.equals(symbol.scope()) || !scope.is(Scope.Kind.COMPREHENSION))
                .findFirst()
                .equals(Optional.of(symbol.scope()));
        if (all.size() == 1 || !isInline) {
            return some(all);
        }
        List<Binding> found = new ArrayList<>();
        for (int index = all.size() - 1; index >= 0 && found.size() < MOST_BINDINGS; index--) {
            Binding binding = all.get(index);
            if (binding.name().start() < offset && startOf(binding) <= offset && leadsTo(binding, offset)) {
                found.add(binding);
                if (regionOf(binding).contains(offset) || areSureToRun(found, offset)) {
                    break;
                }
            }
        }
        // Only a loop brings a later value back.
        boolean isInLoop = around.file()
                .root()
                .at(offset)
                .ancestor("for_statement", "while_statement")
                .isPresent();
        boolean isNone = found.stream()
                .allMatch(binding -> binding.node()
                        .child("right")
                        .filter(value -> value.is("none"))
                        .isPresent());
        return found.isEmpty() || (isInLoop && isNone) ? some(all) : found;
    }

    /** It does not if its branch leaves the function, or the later place is in another branch. */
    private static boolean leadsTo(Binding binding, int offset) {
        List<Node> left = binding.name()
                .ancestors()
                .takeWhile(up -> !up.span().contains(offset))
                .toList();
        if (left.isEmpty()) {
            return true;
        }
        Node outermost = left.get(left.size() - 1);
        boolean isInOtherBranch = Trees.parent(outermost, "if_statement").isPresent()
                && left.stream().anyMatch(up -> up.is("block"));
        boolean leaves = outermost.ancestor("try_statement").isEmpty()
                && left.stream().noneMatch(up -> up.is("try_statement", "with_statement", Trees.FUNCTION))
                && left.stream()
                        .anyMatch(up -> up.childOfType("return_statement", "raise_statement")
                                .isPresent());
        return !isInOtherBranch && !leaves;
    }

    /** Whether every way through the statement with the last of some bindings runs one of them. */
    private static boolean areSureToRun(List<Binding> bindings, int offset) {
        return bindings.get(bindings.size() - 1)
                .name()
                .ancestors()
                .takeWhile(up -> !up.span().contains(offset))
                .reduce((inner, outer) -> outer)
                .filter(statement -> bindsOrLeaves(statement, bindings))
                .isPresent();
    }

    private static boolean bindsOrLeaves(Node node, List<Binding> bindings) {
        Predicate<Node> does = part -> bindsOrLeaves(part, bindings);
        return switch (node.type()) {
            case "return_statement", "raise_statement", "continue_statement" -> true;
            case "expression_statement" ->
                bindings.stream()
                        .anyMatch(each -> node.span().contains(each.name().span()));
            case "block", "with_statement", "elif_clause", "else_clause", "except_clause" ->
                node.parts().stream().anyMatch(does);
            case "if_statement", "try_statement" ->
                node.childOfType("else_clause", "except_clause").isPresent()
                        && node.parts().stream()
                                .filter(part -> part.is("block", "elif_clause", "else_clause", "except_clause"))
                                .allMatch(does);
            default -> false;
        };
    }

    static List<Binding> some(List<Binding> bindings) {
        return bindings.subList(0, Math.min(bindings.size(), MOST_BINDINGS));
    }

    /** Whether code at an offset runs only after a binding has. */
    static boolean precedes(Binding binding, int offset) {
        Span region = regionOf(binding);
        return startOf(binding) <= offset && region.start() <= offset && offset <= region.end();
    }

    private static int startOf(Binding binding) {
        Node name = binding.name();
        if (binding.form() != Binding.Form.TARGET && binding.form() != Binding.Form.ATTRIBUTE) {
            return binding.node().end();
        }
        return name.ancestor("assignment", "named_expression", "for_statement", "as_pattern", "case_pattern", "block")
                .filter(up -> !up.is("block"))
                .map(up -> up.child("right").orElse(up).end())
                .orElse(name.end());
    }

    private static Span regionOf(Binding binding) {
        if (binding.form() == Binding.Form.PARAMETER || binding.scope().is(Scope.Kind.COMPREHENSION)) {
            return binding.scope().node().span();
        }
        return binding.name()
                .ancestor("block", "module", "for_statement", "except_clause", "case_clause")
                .map(Node::span)
                .orElseGet(() -> binding.node().span());
    }

    /** A file's calls of {@code isinstance}, by the text of what they test. */
    static Map<String, List<Test>> tests(SourceFile file) {
        Map<String, List<Test>> all = new HashMap<>();
        for (Node name : file.names("isinstance")) {
            Calls.around(name).filter(call -> Trees.arguments(call).size() == 2).ifPresent(call -> {
                List<Node> arguments = Trees.arguments(call);
                for (Span region : regions(call)) {
                    all.computeIfAbsent(arguments.get(0).text(), unused -> new ArrayList<>())
                            .add(new Test(arguments.get(1), region));
                }
            });
        }
        return all;
    }

    /** Where a condition has been found true. */
    private static List<Span> regions(Node condition) {
        List<Span> regions = new ArrayList<>();
        Node node = condition;
        boolean holds = true;
        for (Node up : condition.ancestors().toList()) {
            if (up.is("not_operator")) {
                holds = !holds;
            } else if (up.is("boolean_operator")
                    && up.childOfType(holds ? "and" : "or").isPresent()) {
                regions.add(new Span(node.end(), up.end()));
            } else if (!up.is("parenthesized_expression")) {
                region(up, node, holds).ifPresent(regions::add);
                break;
            }
            node = up;
        }
        return regions;
    }

    /** @param holds what the condition is if the test in it is true */
    private static Optional<Span> region(Node up, Node condition, boolean holds) {
        if (up.is("conditional_expression") && up.parts().indexOf(condition) == 1) {
            return Optional.of(holds ? new Span(up.start(), condition.start()) : new Span(condition.end(), up.end()));
        }
        Optional<Span> after = up.parent().map(block -> new Span(up.end(), block.end()));
        if (holds && up.is("if_clause")) {
            return up.parent().flatMap(all -> all.child("body")).map(Node::span);
        }
        if (holds) {
            return up.is("assert_statement") ? after : up.child("consequence").map(Node::span);
        }
        boolean leaves = up.is("if_statement")
                && up.child("consequence")
                        .flatMap(block -> block.childOfType(
                                "return_statement", "raise_statement", "continue_statement", "break_statement"))
                        .isPresent();
        return leaves ? after : up.childOfType("else_clause").map(Node::span);
    }
}
