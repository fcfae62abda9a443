package dev.coedpilot.engine.dependency;

import dev.coedpilot.engine.index.NameIndex;
import dev.coedpilot.engine.text.Lexer;
import dev.coedpilot.engine.text.Token;
import java.util.Arrays;
import java.util.List;

/** The tokens of some code and their neighbouring pairs, for a quick measure of how alike two lines are written. */
public final class Fingerprint {
    private final int[] hashes;

    private Fingerprint(int[] hashes) {
        this.hashes = hashes;
    }

    public static Fingerprint of(String code) {
        List<Token> tokens = Lexer.tokens(code.substring(0, Math.min(code.length(), NameIndex.MAX_LINE_LENGTH)), 0);
        int[] hashes = new int[2 * tokens.size()];
        int previous = 1;
        for (int index = 0; index < tokens.size(); index++) {
            int own = tokens.get(index).text().hashCode();
            hashes[2 * index] = own;
            hashes[2 * index + 1] = previous * 0x9E3779B1 + own;
            previous = own;
        }
        Arrays.sort(hashes);
        return new Fingerprint(hashes);
    }

    /** Dice's coefficient: 1 for the same tokens, and 0 if either has none. */
    public double likeness(Fingerprint other) {
        int shared = 0;
        int mine = 0;
        int theirs = 0;
        while (mine < hashes.length && theirs < other.hashes.length) {
            int order = Integer.compare(hashes[mine], other.hashes[theirs]);
            shared += order == 0 ? 1 : 0;
            mine += order <= 0 ? 1 : 0;
            theirs += order >= 0 ? 1 : 0;
        }
        return shared == 0 ? 0 : 2.0 * shared / (hashes.length + other.hashes.length);
    }
}
