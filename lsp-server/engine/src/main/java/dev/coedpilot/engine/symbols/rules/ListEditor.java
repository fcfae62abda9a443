package dev.coedpilot.engine.symbols.rules;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rewrites a list of arguments or parameters with the fewest edits, and keeps its layout and its comments. */
final class ListEditor {
    private final SourceFile file;
    private final Span list;
    private final List<Span> slots;
    private final boolean isOneALine;
    private final String separator;

    /** An entry of the new list: a text, and then any code of the old one. */
    record Item(String text, Optional<Span> copied) {
        static Item of(String text) {
            return new Item(text, Optional.empty());
        }

        static Item copyOf(Span code) {
            return new Item("", Optional.of(code));
        }
    }

    /** @param list inside the brackets */
    ListEditor(SourceFile file, Span list, List<Span> entries) {
        this.file = file;
        this.list = list;
        slots = entries.stream().map(this::withLabel).toList();
        isOneALine = !slots.isEmpty()
                && slots.stream().allMatch(this::startsLine)
                && (slots.size() > 1 || endsLine(slots.get(0)));
        separator = isOneALine ? ",\n" + file.indentAt(slots.get(0).start()) : ", ";
    }

    /** A comment just before an entry says what it is, and goes where it goes. */
    private Span withLabel(Span entry) {
        int before = entry.start() - 1;
        while (before >= list.start() && file.content().charAt(before) == ' ') {
            before--;
        }
        Node previous = file.root().at(Math.max(before, 0));
        return previous.isComment() && list.contains(previous.span()) ? entry.union(previous.span()) : entry;
    }

    List<TextEdit> rewrite(List<Item> wanted) {
        List<Item> items = wanted.stream()
                .map(item -> item.text().isEmpty() ? new Item("", item.copied().map(this::withLabel)) : item)
                .toList();
        List<TextEdit> edits = new ArrayList<>();
        int slot = 0;
        int item = 0;
        for (int next = 0; next < items.size(); next++) {
            int stays = items.get(next).text().isEmpty()
                    ? slots.indexOf(items.get(next).copied().orElseThrow())
                    : -1;
            // In a list that keeps its length, nothing moves to another line than that of its slot.
            if (stays >= slot && (items.size() != slots.size() || stays == next)) {
                fill(slot, stays, items.subList(item, next), edits);
                slot = stays + 1;
                item = next + 1;
            }
        }
        fill(slot, slots.size(), items.subList(item, items.size()), edits);
        return edits;
    }

    /** Puts items in place of the slots from {@code first} up to {@code end}. */
    private void fill(int first, int end, List<Item> items, List<TextEdit> edits) {
        int reused = Math.min(end - first, items.size());
        for (int index = 0; index < reused; index++) {
            Span slot = slots.get(first + index);
            Item item = items.get(index);
            edits.add(new TextEdit(slot, item.text(), item.copied()));
            if (isOneALine
                    && endsLine(slot)
                    && (remarkOf(slot).isPresent() || remarkOf(item).isPresent())) {
                edits.add(new TextEdit(tailOf(slot), "", remarkOf(item)));
            }
        }
        if (first + reused < end) {
            delete(first + reused, end, edits);
        }
        for (int index = reused; index < items.size(); index++) {
            insert(first + reused, items.get(index), /* isFirst= */ index == 0, edits);
        }
    }

    private void insert(int before, Item item, boolean isFirst, List<TextEdit> edits) {
        if (slots.isEmpty()) {
            edits.add(new TextEdit(Span.at(list.start()), (isFirst ? "" : separator) + item.text(), item.copied()));
        } else if (before < slots.size()) {
            Span gap = Span.at(slots.get(before).start());
            edits.add(new TextEdit(gap, item.text(), item.copied()));
            edits.add(new TextEdit(gap, ",", remarkOf(item)));
            edits.add(new TextEdit(gap, separator.substring(1)));
        } else {
            Span last = slots.get(before - 1);
            if (startsLine(last) && endsLine(last) && commaAfter(last).isPresent()) {
                // After the line's comment, which is about the entry that stands there.
                Span gap = Span.at(file.wholeLines(last).end() - 1);
                edits.add(new TextEdit(gap, "\n" + file.indentAt(last.start()) + item.text(), item.copied()));
                edits.add(new TextEdit(gap, ",", remarkOf(item)));
            } else {
                edits.add(new TextEdit(Span.at(last.end()), separator + item.text(), item.copied()));
            }
        }
    }

    private void delete(int first, int end, List<TextEdit> edits) {
        Span run = slots.get(first).union(slots.get(end - 1));
        Optional<Node> comma = commaAfter(run);
        if (first == 0 && end == slots.size()) {
            edits.add(TextEdit.delete(list));
        } else if (startsLine(run) && endsLine(run) && comma.isPresent()) {
            edits.add(TextEdit.delete(file.wholeLines(run)));
        } else if (end < slots.size() && comma.isPresent() && (first == 0 || !endsLine(run))) {
            Span whole = new Span(run.start(), slots.get(end).start());
            edits.add(TextEdit.delete(
                    hasComment(new Span(run.end(), whole.end()))
                            ? run.union(comma.get().span())
                            : whole));
        } else {
            Span previous = slots.get(Math.max(first - 1, 0));
            if (hasComment(new Span(Math.min(previous.end(), run.start()), run.start()))) {
                comma.or(() -> commaAfter(previous)).ifPresent(sign -> edits.add(TextEdit.delete(sign.span())));
                edits.add(TextEdit.delete(run));
            } else {
                edits.add(TextEdit.delete(new Span(previous.end(), run.end())));
            }
        }
    }

    /** What follows an entry and its comma in their line. */
    private Span tailOf(Span entry) {
        int lineEnd = file.wholeLines(entry).end() - 1;
        return new Span(
                commaAfter(entry).map(Node::end).filter(end -> end <= lineEnd).orElse(entry.end()), lineEnd);
    }

    /** The comment at the end of an entry's own line, which is about that entry. */
    private Optional<Span> remarkOf(Span entry) {
        return Optional.of(entry)
                .filter(each -> isOneALine && endsLine(each))
                .map(this::tailOf)
                .filter(this::hasComment);
    }

    private Optional<Span> remarkOf(Item item) {
        return item.copied()
                .flatMap(code ->
                        slots.stream().filter(slot -> slot.contains(code)).findFirst())
                .flatMap(this::remarkOf);
    }

    /** The tokens and comments from an offset to the list's end. */
    private Stream<Node> from(int offset) {
        return IntStream.range(offset, list.end())
                .filter(index -> !Character.isWhitespace(file.content().charAt(index)))
                .mapToObj(file.root()::at);
    }

    private Optional<Node> commaAfter(Span entry) {
        return from(entry.end()).filter(node -> !node.isComment()).findFirst().filter(node -> node.hasText(","));
    }

    private boolean hasComment(Span between) {
        return from(between.start())
                .takeWhile(node -> node.start() < between.end())
                .anyMatch(Node::isComment);
    }

    private boolean startsLine(Span entry) {
        return file.lineStart(file.lineOf(entry.start()))
                        + file.indentAt(entry.start()).length()
                == entry.start();
    }

    /** But for a comma and a comment. */
    private boolean endsLine(Span entry) {
        int lineEnd = file.wholeLines(entry).end();
        return lineEnd <= list.end()
                && from(entry.end())
                        .takeWhile(node -> node.start() < lineEnd)
                        .allMatch(node -> node.isComment() || node.hasText(","));
    }
}
