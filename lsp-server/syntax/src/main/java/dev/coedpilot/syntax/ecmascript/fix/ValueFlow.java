package dev.coedpilot.syntax.ecmascript.fix;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.NONE;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.annotation;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.closest;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isTypeScript;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.lastName;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parametersOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.patternOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.referenceOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.returnType;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.wrapped;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.syntax.ecmascript.resolve.EcmaResolver;
import dev.coedpilot.syntax.ecmascript.resolve.Misfits;
import dev.coedpilot.syntax.ecmascript.tree.Binding;
import dev.coedpilot.syntax.ecmascript.tree.Nodes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Follows a value through all that takes its type from it, up to where it no longer fits. */
final class ValueFlow {
    /** Through how many functions, fields and exports without a type. */
    private static final int MOST_HOPS = 3;

    private final Breaks breaks;
    private final EcmaResolver resolver;
    private final Set<Node> seen = new HashSet<>();
    private final Deque<Step> open = new ArrayDeque<>();

    record Step(SourceFile file, Node value, int hops) {
        Step to(Node next) {
            return new Step(file, next, hops);
        }
    }

    ValueFlow(Breaks breaks) {
        this.breaks = breaks;
        resolver = breaks.now().resolver();
    }

    /** What has been reached before is not reported again. */
    List<Step> brokenFrom(Use use) {
        List<Step> broken = new ArrayList<>();
        add(use, 0);
        while (!open.isEmpty()) {
            breaks.now().codebase().cancellation().check();
            Step next = open.pop();
            Step step = next.to(wrapped(next.value()));
            if (!exists(step.value()) || !seen.add(step.value())) {
                continue;
            }
            if (breaks.isNew(step.file(), step.value(), Misfits::isBroken)) {
                broken.add(step);
            } else {
                spread(step);
            }
        }
        return broken;
    }

    private void add(Use use, int hops) {
        if (use.role() != Use.Role.DOC
                && use.role() != Use.Role.IMPORT
                && isTypeScript(use.file().path())) {
            open.add(new Step(
                    use.file(), referenceOf(use.file().root().at(use.name().start())), hops));
        }
    }

    private void spread(Step step) {
        Node value = step.value();
        Node around = parent(value);
        switch (around.type()) {
            case "await_expression", "array", "object" -> open.add(step.to(around));
            case "pair", "spread_element" ->
                open.add(step.to(parent(around).is("object", "array") ? parent(around) : NONE));
            case "member_expression", "subscript_expression" ->
                open.add(step.to(value.field().equals("object") ? around : NONE));
            case "ternary_expression" -> open.add(step.to(value.field().equals("condition") ? NONE : around));
            case "binary_expression" -> open.add(step.to(holds(around, "&&", "||", "??") ? around : NONE));
            case "call_expression" -> {
                open.add(step.to(around));
                intoCallbacks(step, around);
            }
            case "arguments" -> {
                if (isGeneric(step.file(), parent(around))) {
                    open.add(step.to(parent(around)));
                }
            }
            case "for_in_statement" -> bind(step, child(around, "left"));
            case "variable_declarator", "public_field_definition" -> {
                if (!exists(annotation(around))) {
                    bind(step, nameOf(around));
                }
            }
            case "assignment_expression" -> {
                Node target = child(around, "left");
                if (target.isName() && !target.equals(value)) {
                    resolver.bindingAt(step.file(), target, target)
                            .filter(variable -> !exists(annotation(variable.declarer())))
                            .ifPresent(variable -> bind(step, variable.name()));
                }
            }
            case "return_statement", "arrow_function" -> {
                Node function = closest(value, Nodes::isFunction);
                if (!exists(returnType(function))) {
                    open.add(step.to(function));
                    bind(step, nameOf(function));
                }
            }
            default -> {}
        }
    }

    /** What a method of the value takes, such as {@code push}, and what it passes to a callback, such as {@code then}'s. */
    private void intoCallbacks(Step step, Node call) {
        if (step.value().is("member_expression") && seen.contains(child(step.value(), "object"))) {
            for (Node argument : child(call, "arguments").parts()) {
                open.add(step.to(argument));
                parametersOf(argument).stream()
                        .filter(parameter -> !exists(annotation(parameter)))
                        .forEach(parameter -> bind(step, patternOf(parameter)));
            }
        }
    }

    private boolean isGeneric(SourceFile file, Node call) {
        Node callee = lastName(child(call, call.is("new_expression") ? "constructor" : "function"));
        return exists(callee)
                && resolver.declarationOf(file, callee)
                        .map(function -> holds(ResultChanges.functionOf(function), "type_parameters"))
                        .orElse(true);
    }

    /** Goes on at the uses of the names in a pattern, or of a member. */
    private void bind(Step step, Node pattern) {
        for (Node name : pattern.subtree()) {
            Optional<Binding> local =
                    Binding.at(name).filter(binding -> !binding.statement().is("export_statement"));
            if (local.isPresent()) {
                resolver.referencesTo(step.file(), local.get()).forEach(use -> open.add(step.to(use)));
            } else if (name.isName() && name.equals(pattern) && step.hops() < MOST_HOPS) {
                resolver.declarationOf(step.file(), name)
                        .filter(declaration -> declaration.nameNode().equals(name))
                        .ifPresent(declaration ->
                                resolver.usages(declaration).uses().forEach(use -> add(use, step.hops() + 1)));
            }
        }
    }
}
