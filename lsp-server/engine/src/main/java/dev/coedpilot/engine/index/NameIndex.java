package dev.coedpilot.engine.index;

import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.HashMap;
import java.util.Map;

/** Finds the lines that hold a term. An update reads only the files that changed. */
public final class NameIndex {
    private final Map<String, FileTerms> files = new HashMap<>();

    /**
     * The lines with one term.
     *
     * @param rarity near 1 for a term on a single line, near 0 for one on every line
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

    public Occurrences find(Term term) {
        Map<String, int[]> found = new HashMap<>();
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
        return new Occurrences(found, Math.log1p(allLines / Math.max(linesWithTerm, 1)) / Math.log1p(allLines));
    }
}
