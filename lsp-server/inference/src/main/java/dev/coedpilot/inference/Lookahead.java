package dev.coedpilot.inference;

import java.util.List;

/**
 * Guesses how an answer goes on, from texts that it is likely to copy. A pass over several tokens costs little more than
 * one over a single token, so a right guess saves passes. A wrong one changes no result.
 *
 * @param sources in the form of answers, the likeliest first
 */
record Lookahead(List<List<Integer>> sources) {
    private static final int LONGEST_MATCH = 6;

    /** A guess is this much longer than the match that it rests on. */
    private static final int LEAP = 2;

    /** What follows the longest end of these tokens in a source: the more of it, the longer that end is. */
    List<Integer> after(List<Integer> tokens) {
        List<Integer> guess = List.of();
        int longest = 0;
        for (List<Integer> source : sources) {
            // Nothing is read after the last token, which is the end.
            int size = source.size() - 1;
            for (int at = 1; at <= size; at++) {
                int matched = matched(tokens, source, at);
                if (matched > longest) {
                    longest = matched;
                    guess = source.subList(at, Math.min(at + matched + LEAP, size));
                }
            }
        }
        return guess;
    }

    private static int matched(List<Integer> tokens, List<Integer> source, int end) {
        int count = 0;
        while (count < Math.min(LONGEST_MATCH, Math.min(tokens.size(), end))
                && tokens.get(tokens.size() - 1 - count).equals(source.get(end - 1 - count))) {
            count++;
        }
        return count;
    }
}
