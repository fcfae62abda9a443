package dev.coedpilot.syntax.ecmascript.tree;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.NONE;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.annotation;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.inField;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isFunction;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.lastName;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parametersOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.part;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.patternOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.referenceOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.returnType;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.wrapped;

import dev.coedpilot.engine.syntax.Call;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Parameter;
import dev.coedpilot.engine.syntax.Signature;
import dev.coedpilot.engine.syntax.Span;
import java.util.List;
import java.util.Optional;

/** Calls and signatures. */
public final class Calls {
    private Calls() {}

    /** The call or {@code new} whose callee ends with a token. */
    public static Node expressionAt(Node callee) {
        Node called = wrapped(referenceOf(callee));
        // The TypeScript grammar reads `await f<T>()` as a call of `await f`.
        if (parent(called).is("await_expression") && inField(parent(called), "function", "call_expression")) {
            called = parent(called);
        }
        return inField(called, "function", "call_expression") || inField(called, "constructor", "new_expression")
                ? parent(called)
                : NONE;
    }

    /** The {@code f.call(receiver, a)} whose function ends with a token. */
    public static Node unboundAt(Node callee) {
        Node function = referenceOf(callee);
        Node method = inField(function, "object", "member_expression") ? lastName(parent(function)) : NONE;
        return method.hasText("call") ? expressionAt(method) : NONE;
    }

    public static Optional<Call> at(Node callee) {
        Node call = exists(expressionAt(callee)) ? expressionAt(callee) : unboundAt(callee);
        Node list = child(call, "arguments");
        if (!list.is("arguments") || list.end() - list.start() < 2) {
            return Optional.empty();
        }
        return Optional.of(new Call(
                call,
                inside(list),
                list.parts().stream()
                        .map(each -> each.is("spread_element") && exists(part(each, 0))
                                ? new Call.Argument(each.span(), part(each, 0).span(), "", Call.Spread.POSITIONS)
                                : Call.Argument.positional(each))
                        .toList()));
    }

    static Optional<Signature> signatureOf(Node function, boolean isTyped) {
        Node alone = child(function, "parameter");
        Node list = child(function, "parameters");
        if (!isFunction(function) || (!exists(alone) && list.end() - list.start() < 2)) {
            return Optional.empty();
        }
        List<Node> parameters = parametersOf(function);
        Span span = exists(alone) ? alone.span() : inside(list);
        if (patternOf(part(list, 0)).is("this")) {
            span = new Span(
                    parameters.isEmpty() ? span.end() : parameters.get(0).start(), span.end());
        }
        Node result = returnType(function);
        return Optional.of(new Signature(
                span,
                parameters.stream().map(each -> parameter(each, isTyped)).toList(),
                !exists(result) || result.hasText("void") ? List.of() : List.of(result.text()),
                holds(function, "async")));
    }

    private static Parameter parameter(Node node, boolean isTyped) {
        Node pattern = patternOf(node);
        boolean isRest = pattern.is("rest_pattern");
        return new Parameter(
                (isRest ? part(pattern, 0) : pattern).text(),
                annotation(node).text(),
                node.span(),
                node.text(),
                isRest ? Parameter.Passing.REST : Parameter.Passing.POSITION,
                !isTyped || isRest || node.is("optional_parameter") || exists(child(node, "value")));
    }

    private static Span inside(Node brackets) {
        return new Span(brackets.start() + 1, brackets.end() - 1);
    }
}
