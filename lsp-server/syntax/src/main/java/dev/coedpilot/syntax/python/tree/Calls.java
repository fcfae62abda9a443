package dev.coedpilot.syntax.python.tree;

import dev.coedpilot.engine.syntax.Call;
import dev.coedpilot.engine.syntax.Call.Argument;
import dev.coedpilot.engine.syntax.Call.Spread;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Span;
import java.util.List;
import java.util.Optional;

/** Reads calls. */
public final class Calls {
    private Calls() {}

    /** The call whose callee ends with a token. */
    public static Optional<Node> around(Node token) {
        Node callee = Trees.reference(token);
        if (token.is(")", "]")) {
            callee = token.parent().orElse(token);
            callee = Trees.holder(callee, "call", "arguments").orElse(callee);
        }
        // In a list, the grammar binds the star of `[*f(a)]` more tightly than the call.
        callee = Trees.parent(callee, "list_splat").orElse(callee);
        return Trees.holder(callee, "call", "function");
    }

    public static Optional<Call> at(Node token) {
        return around(token)
                .flatMap(call -> call.child("arguments")
                        .filter(list -> list.text().length() >= 2 && list.text().endsWith(")"))
                        .map(list -> of(call, list)));
    }

    private static Call of(Node call, Node list) {
        Span inside = new Span(list.start() + 1, list.end() - 1);
        if (list.is("generator_expression")) {
            return new Call(call, inside, List.of(new Argument(inside, inside, "", Spread.NONE)));
        }
        return new Call(
                call,
                inside,
                list.parts().stream()
                        .filter(part -> !part.is("line_continuation"))
                        .map(Calls::argument)
                        .toList());
    }

    private static Argument argument(Node node) {
        if (node.is("keyword_argument")) {
            return new Argument(
                    node.span(),
                    node.child("value").orElse(node).span(),
                    node.child("name").map(Node::text).orElse(""),
                    Spread.NONE);
        }
        String text = node.text();
        if (!text.startsWith("*")) {
            return Argument.positional(node);
        }
        boolean isKeywords = text.startsWith("**");
        Span value = new Span(node.start() + (isKeywords ? 2 : 1), node.end());
        return new Argument(node.span(), value, "", isKeywords ? Spread.KEYWORDS : Spread.POSITIONS);
    }
}
