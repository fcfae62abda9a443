package dev.coedpilot.engine.follow.siblings;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where in a roll a new member belongs.
 *
 * @param anchor the entry that it follows, or else precedes
 */
record Gap(Roll.Entry anchor, boolean isAfter) {
    /** In the family's order if the roll keeps that, or else in the alphabet's. */
    static Gap of(Family family, Roll roll, int member) {
        List<Roll.Entry> entries = roll.entries();
        Comparator<Integer> byName = Comparator.comparing(
                index -> Spelling.FLAT.of(family.member(index).stem()));
        boolean keepsOrder = isSorted(roll, Comparator.naturalOrder());
        boolean isAlphabetical = !keepsOrder && entries.size() > 3 && isSorted(roll, byName);
        if (!keepsOrder && !isAlphabetical && entries.stream().allMatch(entry -> entry.member() < member)) {
            return new Gap(entries.get(entries.size() - 1), true);
        }
        Comparator<Integer> order = isAlphabetical ? byName : Comparator.naturalOrder();
        Comparator<Roll.Entry> ofEntries = Comparator.comparing(Roll.Entry::member, order);
        return entries.stream()
                .filter(entry -> order.compare(entry.member(), member) < 0)
                .max(ofEntries)
                .map(entry -> new Gap(entry, true))
                .orElseGet(() -> new Gap(Collections.min(entries, ofEntries), false));
    }

    static boolean isSorted(Roll roll, Comparator<Integer> order) {
        List<Roll.Entry> entries = roll.entries();
        return IntStream.range(1, entries.size())
                .allMatch(index -> order.compare(
                                entries.get(index - 1).member(),
                                entries.get(index).member())
                        < 0);
    }

    Series.Insertion filledWith(Series series, String separator, String text) {
        return isAfter ? series.after(anchor.last(), separator, text) : series.before(anchor.first(), separator, text);
    }
}
