package dev.coedpilot.inference;

import dev.coedpilot.engine.model.DependencyModel.Pair;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Pairs of pieces as the two tables that the dependency model reads, in training and in use. A link joins an occurrence
 * of a name in a pair's first piece to one of the same name in its second.
 */
public final class DependencyInput {
    public static final int OCCURRENCE_WIDTH = Occurrence.FEATURES;

    /** The pair, the two occurrences, their likeness, and how many names the pair shares. */
    public static final int LINK_WIDTH = 5;

    private static final int MAX_LINKS_PER_PAIR = 128;
    private static final int MAX_SHARED_NAMES = 8;

    private final Map<List<String>, CodePiece> pieces = new HashMap<>();
    private final Map<Occurrence, Integer> occurrenceRows = new LinkedHashMap<>();
    private final List<int[]> links = new ArrayList<>();

    public DependencyInput(List<Pair> pairs) {
        for (int pair = 0; pair < pairs.size(); pair++) {
            link(pair, piece(pairs.get(pair).first()), piece(pairs.get(pair).second()));
        }
    }

    /** Row after row. A piece that is in many pairs is described once. */
    public int[] occurrences() {
        return joined(occurrenceRows.keySet().stream().map(Occurrence::features).toList(), OCCURRENCE_WIDTH);
    }

    /** Row after row. */
    public int[] links() {
        return joined(links, LINK_WIDTH);
    }

    private CodePiece piece(List<String> lines) {
        return pieces.computeIfAbsent(lines, CodePiece::new);
    }

    private void link(int pair, CodePiece first, CodePiece second) {
        List<String> shared = new ArrayList<>(second.names().keySet());
        shared.retainAll(first.names().keySet());
        int sharedCount = Math.min(shared.size(), MAX_SHARED_NAMES);
        int limit = links.size() + MAX_LINKS_PER_PAIR;
        for (String name : shared) {
            for (int inFirst : first.names().getOrDefault(name, List.of())) {
                for (int inSecond : second.names().getOrDefault(name, List.of())) {
                    if (links.size() == limit) {
                        return;
                    }
                    Occurrence one = new Occurrence(first, inFirst);
                    Occurrence other = new Occurrence(second, inSecond);
                    links.add(new int[] {pair, row(one), row(other), one.likeness(other), sharedCount});
                }
            }
        }
    }

    private int row(Occurrence occurrence) {
        return occurrenceRows.computeIfAbsent(occurrence, added -> occurrenceRows.size());
    }

    private static int[] joined(List<int[]> rows, int width) {
        int[] table = new int[rows.size() * width];
        for (int row = 0; row < rows.size(); row++) {
            System.arraycopy(rows.get(row), 0, table, row * width, width);
        }
        return table;
    }
}
