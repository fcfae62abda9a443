package dev.coedpilot.engine.symbols.rules;

import dev.coedpilot.engine.syntax.Call;
import dev.coedpilot.engine.syntax.Call.Argument;
import dev.coedpilot.engine.syntax.Fixer.Position;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.engine.syntax.Use;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A call of a function whose parameters have changed.
 *
 * @param arguments without a receiver that is passed as the first
 */
record CallSite(Use use, Call call, List<Argument> arguments) {
    static Optional<CallSite> of(Use use) {
        SourceFile file = use.file();
        return file.language().callAt(file.root().at(use.name().start())).map(call -> {
            int receivers = use.role() == Use.Role.UNBOUND_CALL
                    ? Math.min(1, call.arguments().size())
                    : 0;
            return new CallSite(
                    use,
                    call,
                    call.arguments().subList(receivers, call.arguments().size()));
        });
    }

    SourceFile file() {
        return use.file();
    }

    Position position() {
        return new Position(file(), call.node().start());
    }

    /** @param items without the receiver */
    List<TextEdit> rewrite(List<ListEditor.Item> items) {
        List<Span> entries = call.arguments().stream().map(Argument::span).toList();
        Stream<ListEditor.Item> receiver =
                entries.stream().limit(entries.size() - arguments.size()).map(ListEditor.Item::copyOf);
        return new ListEditor(file(), call.list(), entries)
                .rewrite(Stream.concat(receiver, items.stream()).toList());
    }

    /** The tokens of each argument. */
    List<List<String>> words() {

        return arguments.stream()
                .map(argument -> call.node().tokensIn(argument.span()).stream()
                        .map(Node::text)
                        .toList())
                .toList();
    }
}
