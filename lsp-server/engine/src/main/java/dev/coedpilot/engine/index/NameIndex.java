package dev.coedpilot.engine.index;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the lines that hold a term. An update reads only the files that changed. */
public final class NameIndex {
    /** Longer lines are data rather than code, and the model would see only their start. */
    public static final int MAX_LINE_LENGTH = 400;

    /** A name on three lines is rare, even where the project has only ten. */
    private static final int MIN_PROJECT_LINES = 10_000;

    private static final int BUCKET_BITS = 13;

    private final Map<String, FileTerms> files = new HashMap<>();
    /** In their order. A file's number is its place here. */
    private List<String> paths = List.of();

    private final List<FileTerms> numbered = new ArrayList<>();
    /** For each bucket of keys, the numbers of the files that have one. Most files lack a term, and so are not searched. */
    private final BitSet[] holders = new BitSet[1 << BUCKET_BITS];

    private long allLines;

    public NameIndex() {
        Arrays.setAll(holders, bucket -> new BitSet());
    }

    /**
     * The lines with one term.
     *
     * @param linesByPath in the order of the paths
     * @param rarity near 1 for a term on a single line, near 0 for one on every line of a large project
     */
    public record Occurrences(Map<String, int[]> linesByPath, double rarity, long lineCount) {
        public Occurrences(Map<String, int[]> linesByPath, double rarity) {
            this(
                    linesByPath,
                    rarity,
                    linesByPath.values().stream()
                            .mapToLong(lines -> lines.length)
                            .sum());
        }
    }

    /** A cancelled update keeps what it has done, so that steady typing cannot starve the first one. */
    public void update(Snapshot snapshot, Cancellation cancellation) {
        files.keySet().retainAll(snapshot.files().keySet());
        snapshot.files().forEach((path, text) -> {
            FileTerms known = files.get(path);
            if (known == null || !known.text().equals(text)) {
                cancellation.check();
                files.put(path, new FileTerms(text));
            }
        });
        List<String> now = List.copyOf(snapshot.files().keySet());
        if (!now.equals(paths)) {
            numbered.clear();
            Stream.of(holders).forEach(BitSet::clear);
        }
        paths = now;
        allLines = 0;
        for (int number = 0; number < paths.size(); number++) {
            FileTerms file = requireNonNull(files.get(paths.get(number)));
            allLines += file.text().size();
            enter(number, file);
        }
    }

    private void enter(int number, FileTerms file) {
        if (number == numbered.size()) {
            numbered.add(file);
        } else if (!numbered.get(number).equals(file)) {
            numbered.set(number, file).keys().forEach(key -> holdersOf(key).clear(number));
        } else {
            return;
        }
        file.keys().forEach(key -> holdersOf(key).set(number));
    }

    private BitSet holdersOf(int key) {
        return holders[(key * 0x9E3779B1) >>> (Integer.SIZE - BUCKET_BITS)];
    }

    public boolean holds(String path, Term term) {
        FileTerms file = files.get(path);
        return file != null && file.linesWith(term.key()).length > 0;
    }

    public Occurrences find(Term term) {
        Map<String, int[]> found = new LinkedHashMap<>();
        int key = term.key();
        BitSet candidates = holdersOf(key);
        double linesWithTerm = 0;
        for (int number = candidates.nextSetBit(0); number >= 0; number = candidates.nextSetBit(number + 1)) {
            int[] lines = numbered.get(number).linesWith(key);
            linesWithTerm += lines.length;
            if (lines.length > 0) {
                found.put(paths.get(number), lines);
            }
        }
        double size = (double) Math.max(allLines + 1, MIN_PROJECT_LINES);
        return new Occurrences(found, Math.log1p(size / Math.max(linesWithTerm, 1)) / Math.log1p(size));
    }
}
