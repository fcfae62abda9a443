package dev.coedpilot.server.verify;

import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Replacement;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Maps the lines of a file, before and after a patch, to what stays the same: a line of the old text. */
final class WrittenFile {
    private final NavigableMap<Integer, Written> byOldStart = new TreeMap<>();
    private final NavigableMap<Integer, Written> byNewStart = new TreeMap<>();

    /** @param lines where its new lines are */
    record Written(Replacement replacement, LineRange lines) {}

    WrittenFile(List<Replacement> replacements) {
        int shift = 0;
        for (Replacement each :
                replacements.stream().sorted(Replacement.TOP_DOWN).toList()) {
            int start = each.range().start() + shift;
            Written written =
                    new Written(each, new LineRange(start, start + each.lines().size()));
            byOldStart.put(each.range().start(), written);
            byNewStart.put(start, written);
            shift += each.lines().size() - each.range().size();
        }
    }

    /** The old lines that an old line belongs with: all that were replaced with it, or it alone. */
    LineRange ofOld(int line) {
        return Optional.ofNullable(byOldStart.floorEntry(line))
                .map(above -> above.getValue().replacement().range())
                .filter(range -> range.contains(line))
                .orElseGet(() -> single(line));
    }

    /** The same for a line of the new text. */
    LineRange ofNew(int line) {
        return Optional.ofNullable(byNewStart.floorEntry(line))
                .map(Map.Entry::getValue)
                .map(above -> above.lines().contains(line)
                        ? above.replacement().range()
                        : single(line
                                - above.lines().end()
                                + above.replacement().range().end()))
                .orElseGet(() -> single(line));
    }

    /** The replacement that wrote a line of the new text. */
    Optional<Replacement> writerOf(int line) {
        return Optional.ofNullable(byNewStart.floorEntry(line))
                .map(Map.Entry::getValue)
                .filter(above -> above.lines().contains(line))
                .map(Written::replacement);
    }

    /** A compiler may give the line 0 for a whole file. */
    private static LineRange single(int line) {
        return new LineRange(Math.max(line, 0), Math.max(line, 0) + 1);
    }
}
