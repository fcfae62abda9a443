package dev.coedpilot.inference;

import dev.coedpilot.engine.text.Lexer;
import dev.coedpilot.engine.text.Token;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The tokens of a few lines, without comments, and the brackets and names among them. Indices count tokens. */
final class CodePiece {
    /** An index that stands for no token. */
    static final int NONE = -1;

    private static final int MAX_LINES = 40;
    private static final int MAX_COLUMNS = 240;
    private static final int MAX_OCCURRENCES = 4;

    private final List<Token> tokens = new ArrayList<>();
    private final Map<String, List<Integer>> names = new LinkedHashMap<>();
    private final int[] openers;
    private final int[] closers;

    CodePiece(List<String> lines) {
        for (int line = 0; line < Math.min(lines.size(), MAX_LINES); line++) {
            String text = lines.get(line);
            for (Token token : Lexer.tokens(text.substring(0, Math.min(text.length(), MAX_COLUMNS)), line)) {
                if (token.zone() != Token.Zone.COMMENT) {
                    add(token);
                }
            }
        }
        openers = new int[tokens.size()];
        closers = new int[tokens.size()];
        matchBrackets();
    }

    private void add(Token token) {
        if (token.isName()) {
            List<Integer> occurrences = names.computeIfAbsent(token.text(), name -> new ArrayList<>(2));
            if (occurrences.size() < MAX_OCCURRENCES) {
                occurrences.add(tokens.size());
            }
        }
        tokens.add(token);
    }

    private void matchBrackets() {
        int open = NONE;
        for (int index = 0; index < tokens.size(); index++) {
            openers[index] = open;
            closers[index] = NONE;
            if (isSign(index, "([{")) {
                open = index;
            } else if (open != NONE && isSign(index, ")]}")) {
                closers[open] = index;
                open = openers[open];
            }
        }
    }

    private boolean isSign(int index, String signs) {
        Token token = tokens.get(index);
        return token.zone() == Token.Zone.CODE && signs.indexOf(token.text().charAt(0)) >= 0;
    }

    /** Each name with its first few occurrences. */
    Map<String, List<Integer>> names() {
        return names;
    }

    boolean has(int index) {
        return index >= 0 && index < tokens.size();
    }

    Token token(int index) {
        return tokens.get(index);
    }

    /** The innermost bracket that is open at a token. */
    int opener(int index) {
        return has(index) ? openers[index] : NONE;
    }

    /** The bracket that closes the one at this index. */
    int closer(int index) {
        return has(index) ? closers[index] : NONE;
    }

    /** The first ({@code step} -1) or last (1) token on the same line. */
    int lineEdge(int index, int step) {
        int edge = index;
        while (has(edge)
                && has(edge + step)
                && token(edge + step).line() == token(edge).line()) {
            edge += step;
        }
        return edge;
    }

    /** How many items the parentheses after a token hold, or {@link #NONE} without a whole pair of them. */
    int arity(int index) {
        int open = index + 1;
        if (closer(open) == NONE || !isSign(open, "(")) {
            return NONE;
        }
        int items = 0;
        for (int inner = open + 1; inner < closers[open]; inner++) {
            if (openers[inner] == open && (inner == open + 1 || isSign(inner - 1, ","))) {
                items++;
            }
        }
        return items;
    }
}
