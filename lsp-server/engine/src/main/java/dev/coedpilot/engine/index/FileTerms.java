package dev.coedpilot.engine.index;

import dev.coedpilot.engine.text.Text;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The terms of one file. */
final class FileTerms {
    /** Longer lines are data rather than code, and the model would see only their start. */
    private static final int MAX_LINE_LENGTH = 400;

    private final Text text;

    /** Sorted; each holds a term's key above a line number. That takes a tenth of the memory of a map. */
    private final long[] postings;

    FileTerms(Text text) {
        this.text = text;
        LongStream.Builder found = LongStream.builder();
        Map<String, int[]> keysOfName = new HashMap<>();
        for (int line = 0; line < text.size(); line++) {
            if (text.line(line).length() <= MAX_LINE_LENGTH) {
                for (String name : Names.in(List.of(text.line(line)))) {
                    for (int key : keysOfName.computeIfAbsent(name, FileTerms::keys)) {
                        found.add(posting(key, line));
                    }
                }
            }
        }
        long[] sorted = found.build().sorted().toArray();
        postings = IntStream.range(0, sorted.length)
                .filter(index -> index == 0 || sorted[index] != sorted[index - 1])
                .mapToLong(index -> sorted[index])
                .toArray();
    }

    Text text() {
        return text;
    }

    int[] linesWith(Term term) {
        int first = firstFrom(posting(term.key(), 0));
        int[] lines = new int[firstFrom(posting(term.key(), Integer.MAX_VALUE)) - first];
        Arrays.setAll(lines, index -> (int) postings[first + index]);
        return lines;
    }

    private int firstFrom(long posting) {
        int found = Arrays.binarySearch(postings, posting);
        return found >= 0 ? found : -found - 1;
    }

    private static int[] keys(String name) {
        return Stream.concat(
                        Stream.of(Term.name(name)), Names.words(name).stream().map(Term::word))
                .mapToInt(Term::key)
                .toArray();
    }

    private static long posting(int key, int line) {
        return (long) key << 32 | line;
    }
}
