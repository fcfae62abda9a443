package dev.coedpilot.engine.follow.siblings;

import dev.coedpilot.engine.syntax.Span;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The items of one shape in a series, each of which stands for a member.
 *
 * @param entries in the order of the text, one for each member
 * @param others how many items of the same sort stand for no member, or for one a second time
 * @param named the members that the series has in some form
 */
record Roll(Series series, Form form, List<Entry> entries, int others, Set<Integer> named) {
    enum Form {
        DECLARATIONS,
        ITEMS,
        PROSE
    }

    /** Items {@code first} to {@code last} of the series, such as a getter and the setter after it. */
    record Entry(Mention mention, int first, int last) {
        int member() {
            return mention.member();
        }
    }

    Span span(Entry entry) {
        return series.span(entry.first(), entry.last());
    }

    String text(Entry entry) {
        return series.text(span(entry));
    }

    Span span() {
        return span(entries.get(0)).union(span(entries.get(entries.size() - 1)));
    }

    Optional<Entry> entryOf(int member) {
        return entries.stream().filter(entry -> entry.member() == member).findFirst();
    }

    /** Whether nothing else stands among its entries. */
    boolean isUnbroken() {
        return IntStream.range(1, entries.size())
                .allMatch(index ->
                        entries.get(index).first() == entries.get(index - 1).last() + 1);
    }

    /** The one that is used closest to an entry. */
    Optional<String> separatorNear(Entry anchor) {
        return entries.stream()
                .skip(1)
                .sorted(Comparator.comparingInt(entry -> Math.abs(entry.first() - anchor.first())))
                .flatMap(entry -> series.separatorAfter(entry.first() - 1).stream())
                .findFirst();
    }
}
