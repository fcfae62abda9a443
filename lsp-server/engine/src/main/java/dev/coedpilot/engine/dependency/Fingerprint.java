package dev.coedpilot.engine.dependency;

import dev.coedpilot.engine.index.NameIndex;
import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.text.Lexer;
import dev.coedpilot.engine.text.Token;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The tokens of some code and their neighbouring pairs, for a quick measure of how alike two lines are written. */
public final class Fingerprint {
    private final int[] hashes;

    private Fingerprint(int[] hashes) {
        this.hashes = hashes;
    }

    public static Fingerprint of(String code) {
        return of(code, Token::text);
    }

    /** It takes all names for one, and all numbers. */
    public static Fingerprint ofShape(String code) {
        return of(
                code,
                token -> token.kind() == Token.Kind.SIGN || Names.isKeyword(token.text())
                        ? token.text()
                        : token.kind().name());
    }

    private static Fingerprint of(String code, Function<Token, String> spelling) {
        List<Token> tokens = Lexer.tokens(code.substring(0, Math.min(code.length(), NameIndex.MAX_LINE_LENGTH)), 0);
        int[] hashes = new int[2 * tokens.size()];
        int previous = 1;
        for (int index = 0; index < tokens.size(); index++) {
            int own = spelling.apply(tokens.get(index)).hashCode();
            hashes[2 * index] = own;
            hashes[2 * index + 1] = previous * 0x9E3779B1 + own;
            previous = own;
        }
        Arrays.sort(hashes);
        return new Fingerprint(hashes);
    }

    /** Dice's coefficient: 1 for the same tokens, and 0 if either has none. */
    public double likeness(Fingerprint other) {
        int shared = sharedCount(other);
        return shared == 0 ? 0 : 2.0 * shared / (hashes.length + other.hashes.length);
    }

    /** How much of this the other holds; 0 if this is empty. */
    public double shareIn(Fingerprint other) {
        return (double) sharedCount(other) / Math.max(hashes.length, 1);
    }

    /** What the other lacks altogether. */
    public Fingerprint without(Fingerprint other) {
        return those(hash -> Arrays.binarySearch(other.hashes, hash) < 0);
    }

    public Fingerprint sharedWith(Fingerprint other) {
        return those(hash -> Arrays.binarySearch(other.hashes, hash) >= 0);
    }

    private Fingerprint those(IntPredicate isKept) {
        return new Fingerprint(IntStream.of(hashes).distinct().filter(isKept).toArray());
    }

    public int size() {
        return hashes.length;
    }

    private int sharedCount(Fingerprint other) {
        int shared = 0;
        int mine = 0;
        int theirs = 0;
        while (mine < hashes.length && theirs < other.hashes.length) {
            int order = Integer.compare(hashes[mine], other.hashes[theirs]);
            shared += order == 0 ? 1 : 0;
            mine += order <= 0 ? 1 : 0;
            theirs += order >= 0 ? 1 : 0;
        }
        return shared;
    }
}
