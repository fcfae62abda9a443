package dev.coedpilot.syntax.go;

import dev.coedpilot.engine.syntax.Call;
import dev.coedpilot.engine.syntax.Call.Argument;
import dev.coedpilot.engine.syntax.Call.Spread;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Parameter;
import dev.coedpilot.engine.syntax.Parameter.Passing;
import dev.coedpilot.engine.syntax.Signature;
import dev.coedpilot.engine.syntax.Span;
import java.util.List;
import java.util.Optional;

/** Reads the lists of parameters and of arguments. */
final class Signatures {
    private Signatures() {}

    static Optional<Signature> of(Node function) {
        return function.child("parameters")
                .map(list -> new Signature(
                        Trees.inBrackets(list),
                        list.parts().stream()
                                .flatMap(group -> parameters(group).stream())
                                .toList(),
                        Trees.results(function).stream().map(Node::text).toList(),
                        /* isAsync= */ false));
    }

    /** As it is written, with the dots of a variadic parameter. */
    static String typeOf(Node group) {
        String dots = group.is("variadic_parameter_declaration") ? "..." : "";
        return group.child("type").map(type -> dots + type.text()).orElse("");
    }

    private static List<Parameter> parameters(Node group) {
        String type = typeOf(group);
        boolean isRest = group.is("variadic_parameter_declaration");
        Passing passing = isRest ? Passing.REST : Passing.POSITION;
        List<Node> names = group.children("name");
        if (names.isEmpty()) {
            return List.of(new Parameter("", type, group.span(), group.text(), passing, isRest));
        }
        Node last = names.get(names.size() - 1);
        return names.stream()
                .map(name -> new Parameter(
                        name.text(),
                        type,
                        name.equals(last) ? new Span(name.start(), group.end()) : name.span(),
                        name.text() + " " + type,
                        passing,
                        isRest))
                .toList();
    }

    static Call call(Node call) {
        return new Call(
                call,
                Trees.inBrackets(call.child("arguments").orElse(call)),
                Trees.arguments(call).stream().map(Signatures::argument).toList());
    }

    private static Argument argument(Node node) {
        return node.is("variadic_argument") && !node.parts().isEmpty()
                ? new Argument(node.span(), node.parts().get(0).span(), "", Spread.POSITIONS)
                : Argument.positional(node);
    }
}
