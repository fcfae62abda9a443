package dev.coedpilot.engine.testing;

import java.util.Random;
import java.util.stream.Collectors;

/** Secrets that open nothing. They are drawn from a seed, so that no file holds one for a scanner to find. */
public record MadeUp(Random random) {
    private static final String LOWER = "abcdefghijklmnopqrstuvwxyz";
    private static final String UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    private static final String DIGITS = "0123456789";

    public static final String BEGIN_KEY = "-----BEGIN " + "PRIVATE KEY-----";
    public static final String END_KEY = "-----END " + "PRIVATE KEY-----";

    public MadeUp(long seed) {
        this(new Random(seed));
    }

    /** Only its key gives it away. */
    public String password() {
        return of(LOWER, 9) + of(DIGITS, 2);
    }

    public String word() {
        return of(LOWER, 10);
    }

    public String letters(int length) {
        return of(LOWER + UPPER + DIGITS, length);
    }

    public String capitals(int length) {
        return of(UPPER + DIGITS, length);
    }

    public String hex(int length) {
        return of(DIGITS + "abcdef", length);
    }

    public String base64(int length) {
        return of(LOWER + UPPER + DIGITS + "+/", length);
    }

    public String token() {
        return "sk_" + "live_" + letters(24);
    }

    private String of(String alphabet, int length) {
        return random.ints(length, 0, alphabet.length())
                .mapToObj(index -> alphabet.substring(index, index + 1))
                .collect(Collectors.joining());
    }
}
