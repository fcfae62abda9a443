package dev.coedpilot.engine.index;

import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** Finds the lines that hold a term. An update reads only the files that changed. */
public final class NameIndex {
    /** Longer lines are data rather than code, and the model would see only their start. */
    public static final int MAX_LINE_LENGTH = 400;

    /** A name on three lines is rare, even where the project has only ten. */
    private static final int MIN_PROJECT_LINES = 10_000;

    private final Map<String, FileTerms> files = new LinkedHashMap<>();

    /**
     * The lines with one term.
     *
     * @param rarity near 1 for a term on a single line, near 0 for one on every line of a large project
     */
    public record Occurrences(Map<String, int[]> linesByPath, double rarity) {}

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
    }

    public boolean holds(String path, Term term) {
        FileTerms file = files.get(path);
        return file != null && file.linesWith(term).length > 0;
    }

    public Occurrences find(Term term) {
        Map<String, int[]> found = new TreeMap<>();
        double allLines = 1;
        double linesWithTerm = 0;
        for (Map.Entry<String, FileTerms> file : files.entrySet()) {
            int[] lines = file.getValue().linesWith(term);
            allLines += file.getValue().text().size();
            linesWithTerm += lines.length;
            if (lines.length > 0) {
                found.put(file.getKey(), lines);
            }
        }
        allLines = Math.max(allLines, MIN_PROJECT_LINES);
        return new Occurrences(found, Math.log1p(allLines / Math.max(linesWithTerm, 1)) / Math.log1p(allLines));
    }
}
