package dev.coedpilot.syntax.ecmascript.fix;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.NONE;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.bare;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.closest;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isFunction;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.returnType;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.returnedBy;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.syntax.ecmascript.resolve.Misfits;
import dev.coedpilot.syntax.ecmascript.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The places that evidently do not fit a function's new return type. No text is safe there. */
final class ResultChanges {
    private final Breaks breaks;
    private final Declaration function;
    private final String reason;

    /** @param reason such as "`find` now returns `Book[]`" */
    ResultChanges(Breaks breaks, Declaration function, String reason) {
        this.breaks = breaks;
        this.function = function;
        this.reason = reason;
    }

    /** The node that has a declaration's parameters. */
    static Node functionOf(Declaration declaration) {
        return declaration
                .signature()
                .map(signature -> declaration.node().at(signature.list().start()))
                .map(token -> closest(token, Nodes::isFunction))
                .orElse(NONE);
    }

    /** In the function's own body. */
    List<Repair> inReturns() {
        Node node = functionOf(function);
        Node type = returnType(node);
        if (holds(node, "*")) {
            return List.of();
        }
        List<Repair> repairs = new ArrayList<>();
        if (holds(node, "async") && Awaits.isNoPromise(breaks.now(), function.file(), type)) {
            repairs.add(Repair.unresolved(
                    function.file(), type.span(), "`" + function.name() + "` is async, so it returns a promise"));
        } else if (breaks.now().resolver().misfitsIn(function.file()).fallsThrough(node)) {
            repairs.add(Repair.unresolved(function.file(), type.span(), "May end without a result, but " + reason));
        }
        Stream<Node> empty = child(node, "body").subtree(each -> !isFunction(each)).stream()
                .filter(each -> each.is("return_statement") && each.parts().isEmpty());
        Stream.concat(returnedBy(node).stream().flatMap(this::wrongParts), empty.filter(this::isWrong))
                .forEach(value -> repairs.add(Repair.unresolved(
                        function.file(), Breaks.headOf(value), "Returns something else, but " + reason)));
        return repairs;
    }

    private boolean isWrong(Node value) {
        return breaks.isNew(function.file(), value, Misfits::isWrongResult) || hasWrongSize(value);
    }

    private boolean hasWrongSize(Node value) {
        Node tuple = Misfits.resultType(functionOf(function));
        return value.is("array")
                && tuple.is("tuple_type")
                && !holds(value, "spread_element")
                && !holds(tuple, "rest_type", "optional_type", "optional_parameter")
                && value.parts().size() != tuple.parts().size();
    }

    /** Each branch of a choice is judged alone, and so is each part of a literal. */
    private Stream<Node> wrongParts(Node whole) {
        Node value = bare(whole);
        if (value.is("ternary_expression")) {
            return Stream.of("consequence", "alternative").flatMap(field -> wrongParts(child(value, field)));
        }
        if (value.is("binary_expression") && holds(value, "||", "??")) {
            return Stream.concat(wrongParts(child(value, "left")), wrongParts(child(value, "right")));
        }
        if (isWrong(value)) {
            return Stream.of(value);
        }
        return value.is("array", "object")
                ? value.parts().stream()
                        .map(entry -> entry.is("pair") ? child(entry, "value") : entry)
                        .filter(entry -> breaks.isNew(function.file(), entry, Misfits::isBroken))
                : Stream.empty();
    }

    /** In the overrides, and where an instance is used as a type whose member it no longer fills in. */
    List<Repair> inFamily(Usages usages) {
        Misfits misfits = breaks.now().resolver().misfitsIn(function.file());
        List<Declaration> atOdds = usages.family().stream()
                .filter(relative -> misfits.areAtOdds(function, relative))
                .toList();
        List<Repair> repairs = new ArrayList<>();
        for (Declaration relative : atOdds) {
            // Where types only have the same shape, it is the places that hand one on as the other that break.
            if (!parent(relative.node()).is("object")
                    && !misfits.overrides(function, relative)
                    && !misfits.overrides(relative, function)) {
                continue;
            }
            Node type = returnType(functionOf(relative));
            repairs.add(Repair.unresolved(
                    relative.file(),
                    (exists(type) ? type : relative.nameNode()).span(),
                    "Returns " + (exists(type) ? "`" + type.text() + "`" : "something else") + ", but " + reason));
        }
        if (!atOdds.isEmpty()) {
            repairs.addAll(breaks.handovers(
                    function,
                    Stream.concat(Stream.of(function), atOdds.stream())
                            .flatMap(each -> each.owner().stream())
                            .map(Declaration::name),
                    "No longer fits here, as " + reason));
        }
        return repairs;
    }

    /** Wherever the function or its result is taken for what it was. */
    List<Repair> inUses(List<Use> uses) {
        ValueFlow flow = new ValueFlow(breaks);
        return uses.stream()
                .flatMap(use -> flow.brokenFrom(use).stream())
                .map(step -> Repair.unresolved(
                        step.file(), Breaks.headOf(step.value()), "Expects another result, but " + reason))
                .toList();
    }
}
