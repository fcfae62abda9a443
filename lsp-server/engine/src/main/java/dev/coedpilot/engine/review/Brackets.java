package dev.coedpilot.engine.review;

import dev.coedpilot.engine.text.Lexer;
import dev.coedpilot.engine.text.Token;
import java.util.List;

/** Counts the brackets of code, which a sound change leaves as open as it found them. */
public final class Brackets {
    private Brackets() {}

    /** 1 for an opening bracket, -1 for a closing one, and 0 for any other token. */
    public static int step(Token token) {
        if (token.zone() != Token.Zone.CODE || token.text().length() > 1) {
            return 0;
        }
        return "([{".contains(token.text()) ? 1 : ")]}".contains(token.text()) ? -1 : 0;
    }

    /** How many more the lines open than they close. */
    public static int balance(List<String> lines) {
        return Lexer.tokens(lines).stream().mapToInt(Brackets::step).sum();
    }
}
