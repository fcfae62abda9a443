package dev.coedpilot.engine.pattern;

import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.Token;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The tokens on each side of a change, nearest first, and the zone and kind of line that it starts in. */
record Surroundings(List<String> left, List<String> right, Token.Zone zone, LineKind line) {
    static final Surroundings NONE = new Surroundings(List.of(), List.of(), Token.Zone.CODE, LineKind.OTHER);

    private static final int TOKENS = 10;

    enum LineKind {
        IMPORT,
        DECLARATION,
        OTHER;

        static LineKind of(String line) {
            return Layout.isImport(line) ? IMPORT : Layout.isDeclaration(line) ? DECLARATION : OTHER;
        }
    }

    static Surroundings of(TokenizedLines code, TokenizedLines.Span span) {
        List<String> left =
                new ArrayList<>(code.texts(new TokenizedLines.Span(Math.max(span.from() - TOKENS, 0), span.from())));
        Collections.reverse(left);
        return new Surroundings(
                left,
                code.texts(new TokenizedLines.Span(span.to(), Math.min(span.to() + TOKENS, code.size()))),
                span.size() == 0 ? Token.Zone.CODE : code.at(span.from()).zone(),
                span.size() == 0
                        ? LineKind.OTHER
                        : LineKind.of(code.line(code.at(span.from()).line())));
    }

    /** The tokens that both have, going outwards until they differ. */
    Surroundings sharedWith(Surroundings other) {
        return new Surroundings(sharedStart(left, other.left), sharedStart(right, other.right), zone, line);
    }

    int size() {
        return left.size() + right.size();
    }

    private static List<String> sharedStart(List<String> one, List<String> other) {
        int size = 0;
        while (size < Math.min(one.size(), other.size()) && one.get(size).equals(other.get(size))) {
            size++;
        }
        return one.subList(0, size);
    }
}
