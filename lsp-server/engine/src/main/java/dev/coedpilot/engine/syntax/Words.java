package dev.coedpilot.engine.syntax;

import dev.coedpilot.engine.text.Text;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The words of a text, as their hashes: small enough to keep for every file, and right but for a rare false yes. */
final class Words {
    private final int[] hashes;

    Words(Text text) {
        IntStream.Builder all = IntStream.builder();
        text.lines().forEach(line -> hashes(line, all));
        int[] sorted = all.build().toArray();
        Arrays.sort(sorted);
        hashes = IntStream.range(0, sorted.length)
                .filter(index -> index == 0 || sorted[index] != sorted[index - 1])
                .map(index -> sorted[index])
                .toArray();
    }

    static boolean isPart(char character) {
        return Character.isJavaIdentifierPart(character) || Character.isSurrogate(character);
    }

    /** Whether it has every word of a phrase, such as {@code #count} or {@code date-utils}. */
    boolean hasAll(int[] phrase) {
        for (int hash : phrase) {
            if (Arrays.binarySearch(hashes, hash) < 0) {
                return false;
            }
        }
        return true;
    }

    static int[] of(String phrase) {
        IntStream.Builder all = IntStream.builder();
        hashes(phrase, all);
        return all.build().toArray();
    }

    private static void hashes(String line, IntStream.Builder into) {
        int hash = 0;
        for (int index = 0; index <= line.length(); index++) {
            if (index < line.length() && isPart(line.charAt(index))) {
                hash = 31 * hash + line.charAt(index);
            } else if (hash != 0) {
                into.add(hash);
                hash = 0;
            }
        }
    }
}
