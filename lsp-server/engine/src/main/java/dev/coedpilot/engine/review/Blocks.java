package dev.coedpilot.engine.review;

import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.Lexer;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.text.Token;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Guards the blocks that have no brackets, as in Python or after a bare {@code if}. */
public final class Blocks {
    private static final Pattern BARE_HEAD = Pattern.compile("(?:} ?)?(?:else|(?:else )?(?:if|for|while) ?\\(.*\\))");

    private Blocks() {}

    /** Whether a change leaves a head without its body, or a body without the colon that it stood under. */
    public static boolean areBrokenBy(Replacement change, Text code) {
        Text revised = code.replace(change.range(), change.lines());
        int start = change.range().start();
        int end = change.range().end();
        int above = codeAbove(code, start);
        boolean losesBody = above >= 0
                && (endsInColon(code.line(above))
                        || BARE_HEAD.matcher(code.line(above).strip()).matches())
                && hasBody(code, above)
                && !hasBody(revised, above);
        int last = codeAbove(code, end);
        int newLast = codeAbove(revised, start + change.lines().size());
        boolean losesHead = last >= start
                && endsInColon(code.line(last))
                && hasBody(code, last)
                && (newLast < 0 || (hasBody(revised, newLast) && !Layout.opensBlock(codeOf(revised.line(newLast)))));
        return losesBody || losesHead;
    }

    /** -1 if there is none. */
    private static int codeAbove(Text text, int line) {
        int above = line - 1;
        while (above >= 0 && codeOf(text.line(above)).isEmpty()) {
            above--;
        }
        return above;
    }

    private static boolean hasBody(Text text, int head) {
        return IntStream.range(head + 1, text.size())
                .mapToObj(text::line)
                .filter(line -> !codeOf(line).isEmpty())
                .limit(1)
                .anyMatch(line -> Layout.depth(line) > Layout.depth(text.line(head)));
    }

    private static boolean endsInColon(String line) {
        return codeOf(line).endsWith(":");
    }

    /** Without a comment at its end. */
    private static String codeOf(String line) {
        List<Token> tokens = Lexer.tokens(line, 0).stream()
                .filter(token -> token.zone() != Token.Zone.COMMENT)
                .toList();
        return tokens.isEmpty()
                ? ""
                : line.substring(0, tokens.get(tokens.size() - 1).end());
    }
}
