package dev.coedpilot.engine.index;

import dev.coedpilot.engine.text.Text;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The terms of one file. */
final class FileTerms {

    private static final int[] NO_LINES = {};
    private static final int FILTER_BITS = 12;

    private final Text text;

    /** Sorted; each holds a term's key above a line number. That takes a tenth of the memory of a map. */
    private final long[] postings;

    /** Most files lack a term, and this tells so for nearly all of them without a search. */
    private final BitSet mayHold = new BitSet();

    FileTerms(Text text) {
        this.text = text;
        LongStream.Builder found = LongStream.builder();
        Map<String, int[]> keysOfName = new HashMap<>();
        for (int line = 0; line < text.size(); line++) {
            if (text.line(line).length() <= NameIndex.MAX_LINE_LENGTH) {
                int number = line;
                Names.forEach(text.line(line), name -> {
                    for (int key : keysOfName.computeIfAbsent(name, FileTerms::keys)) {
                        found.add(posting(key, number));
                        mayHold.set(filterBit(key));
                    }
                });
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
        if (!mayHold.get(filterBit(term.key()))) {
            return NO_LINES;
        }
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
        List<String> words = Names.words(name);
        int[] keys = new int[words.size() + 1];
        Arrays.setAll(keys, index -> (index == 0 ? Term.name(name) : Term.word(words.get(index - 1))).key());
        return keys;
    }

    private static int filterBit(int key) {
        return (key * 0x9E3779B1) >>> (Integer.SIZE - FILTER_BITS);
    }

    private static long posting(int key, int line) {
        return (long) key << 32 | line;
    }
}
