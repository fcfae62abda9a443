package dev.coedpilot.engine.symbols.rules;

import dev.coedpilot.engine.symbols.rules.ListEditor.Item;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Parameter;
import dev.coedpilot.engine.syntax.Signature;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A signature's parameters as they stand in their file.
 *
 * @param brackets empty for the one parameter of {@code x => x}
 */
record ParameterList(SourceFile file, Signature signature, Optional<Node> brackets) {
    static ParameterList of(Declaration function) {
        Signature signature = function.signature().orElseThrow();
        SourceFile file = function.file();
        Node close = file.root().at(signature.list().end());
        return new ParameterList(
                file,
                signature,
                close.parent()
                        .filter(node -> close.hasText(")") && file.content().charAt(node.start()) == '('));
    }

    /** With its brackets and its receiver. */
    Span whole() {
        return brackets.map(Node::span).orElse(signature.list());
    }

    /** The item that keeps one of its parameters. */
    Item keeping(Parameter parameter) {
        return sharesTypes() ? Item.of(parameter.text()) : Item.copyOf(parameter.span());
    }

    private boolean sharesTypes() {
        return signature.parameters().stream().anyMatch(each -> !each.text().equals(file.content(each.span())));
    }

    List<TextEdit> rewrite(List<Item> items) {
        if (brackets.isEmpty() || sharesTypes()) {
            String all = items.stream()
                    .map(item -> item.text() + item.copied().map(file::content).orElse(""))
                    .collect(Collectors.joining(", "));
            return List.of(new TextEdit(signature.list(), brackets.isEmpty() ? "(" + all + ")" : all));
        }
        List<Span> receiver = brackets.get().parts().stream()
                .map(Node::span)
                .filter(part -> part.end() <= signature.list().start())
                .toList();
        Span inside = new Span(whole().start() + 1, whole().end() - 1);
        return new ListEditor(
                        file,
                        inside,
                        Stream.concat(
                                        receiver.stream(),
                                        signature.parameters().stream().map(Parameter::span))
                                .toList())
                .rewrite(Stream.concat(receiver.stream().map(Item::copyOf), items.stream())
                        .toList());
    }
}
