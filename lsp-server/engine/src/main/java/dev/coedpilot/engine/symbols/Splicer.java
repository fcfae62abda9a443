package dev.coedpilot.engine.symbols;

import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Replacement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes the edits of several repairs of one file at once, also where one lies in an argument that another moves. */
final class Splicer {
    private static final Comparator<Owned> TOP_DOWN = Comparator.<Owned>comparingInt(
                    each -> each.span().start())
            .thenComparing(each -> !each.span().isEmpty());

    private final SourceFile file;
    private final List<Owned> edits = new ArrayList<>();
    private final NavigableMap<Integer, List<Owned>> byStart;

    /** @param anchor what its repair flags, by which it belongs to the code around that */
    private record Owned(TextEdit edit, Span anchor) {
        Span span() {
            return edit.span();
        }

        boolean isInside(Owned outer) {
            return !anchor.equals(outer.anchor)
                    && !anchor.isEmpty()
                    && outer.span().contains(anchor)
                    && outer.span().contains(span());
        }
    }

    Splicer(SourceFile file, List<Repair> repairs) {
        this.file = file;
        Set<TextEdit> support = new HashSet<>();
        Set<List<TextEdit>> made = new HashSet<>();
        for (Repair repair : repairs) {
            if (made.add(repair.edits())) {
                repair.edits().forEach(edit -> edits.add(new Owned(edit, repair.at())));
            }
        }
        edits.forEach(each -> support.add(each.edit()));
        repairs.stream()
                .flatMap(repair -> repair.support().stream())
                .filter(support::add)
                .forEach(edit -> edits.add(new Owned(edit, Span.at(edit.span().start()))));
        edits.sort(TOP_DOWN);
        byStart = edits.stream()
                .collect(Collectors.groupingBy(each -> each.span().start(), TreeMap::new, Collectors.toList()));
    }

    /** Whether two repairs change the same code in different ways, and neither lies inside the other. */
    static boolean conflict(Repair one, Repair other) {
        return !one.edits().equals(other.edits())
                && one.edits().stream()
                        .map(edit -> new Owned(edit, one.at()))
                        .anyMatch(first -> other.edits().stream()
                                .map(edit -> new Owned(edit, other.at()))
                                .anyMatch(second -> first.span().overlaps(second.span())
                                        && !first.isInside(second)
                                        && !second.isInside(first)));
    }

    /** The whole lines that a repair is shown on, or the gap where it inserts some. */
    static Span extent(Repair repair) {
        Stream<Span> at = repair.at().isEmpty() && repair.isResolved()
                ? Stream.empty()
                : Stream.of(repair.file().wholeLines(repair.at()));
        return Stream.concat(at, repair.edits().stream().map(edit -> extent(repair.file(), edit)))
                .reduce(Span::union)
                .orElseThrow();
    }

    private static Span extent(SourceFile file, TextEdit edit) {
        Span span = edit.span();
        boolean keepsLinesWhole = edit.copied().isEmpty()
                && (edit.text().endsWith("\n") || (edit.text().isEmpty() && isLineStart(file, span.start())));
        Span last = keepsLinesWhole && isLineStart(file, span.end())
                ? Span.at(span.end())
                : file.wholeLines(Span.at(span.end()));
        return Span.at(file.lineStart(file.lineOf(span.start()))).union(last);
    }

    private static boolean isLineStart(SourceFile file, int offset) {
        return file.lineStart(file.lineOf(offset)) == offset;
    }

    /** From the top down. */
    List<Replacement> replacements() {
        return replacements(List.of());
    }

    /** @param whole lines that are to be in one replacement, even those that stay */
    List<Replacement> replacements(List<Span> whole) {
        record Part(Span lines, List<Owned> edits) {}
        List<Part> parts = Stream.concat(
                        whole.stream().map(lines -> new Part(lines, List.of())),
                        edits.stream().map(each -> new Part(extent(file, each.edit()), List.of(each))))
                .sorted(Comparator.<Part>comparingInt(part -> part.lines().start())
                        .thenComparing(part -> !part.lines().isEmpty()))
                .toList();

        List<Replacement> replacements = new ArrayList<>();
        int index = 0;
        while (index < parts.size()) {
            Span lines = parts.get(index).lines();
            List<Owned> inside = new ArrayList<>();
            do {
                lines = lines.union(parts.get(index).lines());
                inside.addAll(parts.get(index++).edits());
            } while (index < parts.size()
                    && (lines.overlaps(parts.get(index).lines())
                            || lines.equals(parts.get(index).lines())));
            inside.sort(TOP_DOWN);
            replacements.add(new Replacement(
                    new LineRange(file.lineOf(lines.start()), file.lineOf(lines.end())),
                    render(lines, inside).lines().toList()));
        }
        return replacements;
    }

    private String render(Span span, List<Owned> within) {
        StringBuilder text = new StringBuilder();
        int copied = span.start();
        for (Owned next : within) {
            if (next.span().start() >= copied && within.stream().noneMatch(next::isInside)) {
                text.append(file.content(), copied, next.span().start())
                        .append(next.edit().text());
                next.edit()
                        .copied()
                        .ifPresent(code -> text.append(
                                render(code, editsInside(new Owned(TextEdit.delete(code), next.anchor())))));
                copied = next.span().end();
            }
        }
        return text.append(file.content(), copied, span.end()).toString();
    }

    private List<Owned> editsInside(Owned outer) {
        return byStart.subMap(outer.span().start(), true, outer.span().end(), true).values().stream()
                .flatMap(List::stream)
                .filter(each -> each.isInside(outer))
                .toList();
    }
}
