package dev.coedpilot.engine.pattern;

import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.syntax.Call;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.text.Token;
import java.util.List;
import java.util.Optional;

/** Reads calls from the tree of their file, and from their tokens only where it has no sound one. */
final class Calls {
    private final PredictionInput input;
    private final String path;

    Calls(PredictionInput input, String path) {
        this.input = input;
        this.path = path;
    }

    /**
     * The call or the declaration whose name is at an index. The file is parsed only if a list follows that.
     *
     * @param code some of the file's lines, under their own numbers
     */
    Optional<TokenizedLines.Call> at(TokenizedLines code, int name) {
        return code.callAt(name)
                .flatMap(guess -> tree().map(file -> read(file, code, guess)).orElse(Optional.of(guess)));
    }

    /** @param lineShift what turns the numbers of the code's lines into the file's */
    boolean isDeclaration(TokenizedLines code, TokenizedLines.Call call, int lineShift) {
        return tree().map(file -> declares(file, nodeAt(file, code.at(call.name()), lineShift)))
                .orElse(call.isDeclaration());
    }

    private Optional<SourceFile> tree() {
        return input.sources().parseSound(path, input.snapshot().text(path));
    }

    /** Empty inside a long string or comment. */
    private static Optional<TokenizedLines.Call> read(SourceFile file, TokenizedLines code, TokenizedLines.Call guess) {
        Node name = nodeAt(file, code.at(guess.name()), 0);
        if (!name.hasText(code.text(guess.name()))) {
            return Optional.empty();
        }
        Optional<Call> call = file.language().callAt(name);
        if (call.isEmpty()) {
            return Optional.of(new TokenizedLines.Call(
                    guess.name(), guess.open(), guess.close(), guess.arguments(), declares(file, name)));
        }
        List<TokenizedLines.Span> arguments = call.get().arguments().stream()
                .map(argument -> tokensIn(argument.span(), file, code))
                .toList();
        TokenizedLines.Span list = tokensIn(call.get().list(), file, code);
        return code.text(list.to()).equals(")") && arguments.stream().allMatch(each -> each.size() > 0)
                ? Optional.of(new TokenizedLines.Call(
                        guess.name(), guess.open(), list.to(), arguments, /* isDeclaration= */ false))
                : Optional.empty();
    }

    private static Node nodeAt(SourceFile file, Token token, int lineShift) {
        return file.root().at(file.lineStart(token.line() + lineShift) + token.start());
    }

    private static boolean declares(SourceFile file, Node name) {
        return file.declarations().stream().anyMatch(each -> each.nameNode().equals(name));
    }

    private static TokenizedLines.Span tokensIn(Span span, SourceFile file, TokenizedLines code) {
        return new TokenizedLines.Span(indexAt(span.start(), file, code), indexAt(span.end(), file, code));
    }

    private static int indexAt(int offset, SourceFile file, TokenizedLines code) {
        int line = file.lineOf(offset);
        return code.indexAt(line, offset - file.lineStart(line));
    }
}
