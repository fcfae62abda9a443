package dev.coedpilot.engine.follow.names;

import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A module's list of what it exports. */
final class ExportList {
    private static final Pattern START =
            Pattern.compile("__all__ = [\\[(].*|module\\.exports = \\{.*|export \\{[^'\"]*");

    private ExportList() {}

    /** In its order if it has one, and else at its end. Empty if there is no list. */
    static Optional<Place> gapFor(String name, Code code) {
        Text text = code.text();
        return IntStream.range(0, text.size())
                .filter(line -> START.matcher(text.line(line)).matches())
                .mapToObj(line -> Layout.block(text, line))
                .max(Comparator.comparingInt(LineRange::size))
                .map(lines -> lines.size() < 3 ? code.line(lines.start()) : amongEntries(name, code, lines));
    }

    private static Place amongEntries(String name, Code code, LineRange lines) {
        List<String> entries = code.text().lines(new LineRange(lines.start() + 1, lines.end() - 1)).stream()
                .map(line -> line.replaceAll("[\\s'\",]+", " ").strip() + " ")
                .toList();
        int index = ImportOrder.indexOf(name, entries);
        int above = lines.start() + index;
        return index == 0 || code.text().line(above).endsWith(",") ? code.gap(above + 1) : code.line(above);
    }
}
