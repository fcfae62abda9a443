package dev.coedpilot.engine.pattern;

import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The rewrites of one prediction, by file. */
public final class Rewrites {

    private final Map<String, List<Rewrite>> byPath;

    /** Among rewrites that fit equally well, the order is kept. */
    public Rewrites(List<Rewrite> rewrites) {
        byPath = rewrites.stream()
                .sorted(Rewrite.BEST_FIRST)
                .collect(Collectors.groupingBy(rewrite -> rewrite.place().path(), TreeMap::new, Collectors.toList()));
    }

    public List<Rewrite> all() {
        return byPath.values().stream().flatMap(List::stream).toList();
    }

    /** Best first. */
    public List<Rewrite> in(String path) {
        return byPath.getOrDefault(path, List.of());
    }

    /** Those that lie within a place, or for an insertion within a line of it. Best first. */
    public List<Rewrite> within(Place place) {
        LineRange range = place.range();
        return in(place.path()).stream()
                .filter(rewrite -> {
                    LineRange own = rewrite.place().range();
                    return range.isEmpty()
                            ? own.isEmpty() && own.distanceTo(range) <= 1
                            : !own.isEmpty() && range.start() <= own.start() && own.end() <= range.end();
                })
                .toList();
    }

    /** The texts that they give for a whole place, best first: each rewrite, with the best sound others that it allows. */
    public List<Draft> drafts(Place place, Text text, int limit) {
        List<Rewrite> inside = within(place);
        Map<List<String>, Draft> drafts = new LinkedHashMap<>();
        for (Rewrite first : inside) {
            if (drafts.size() < limit) {
                List<Rewrite> chosen = place.range().isEmpty() ? List.of(first) : withOthers(first, inside);
                List<String> lines = place.range().isEmpty() ? first.lines() : applied(chosen, place, text);
                drafts.putIfAbsent(
                        lines,
                        new Draft(lines, first, chosen.size(), first.isSound() && isAsMeant(first, place, text)));
            }
        }
        return List.copyOf(drafts.values());
    }

    /** New lines for a place, the rewrite that they rest on most, and how many they hold. */
    public record Draft(List<String> lines, Rewrite rewrite, int rewrites, boolean isSound) {}

    /** An insertion one line off may land on the wrong side of a bracket. */
    private static boolean isAsMeant(Rewrite rewrite, Place place, Text text) {
        int own = rewrite.place().range().start();
        int start = place.range().start();
        return !place.range().isEmpty()
                || own == start
                || text.line(Math.min(own, start)).isBlank();
    }

    private static List<Rewrite> withOthers(Rewrite first, List<Rewrite> others) {
        List<Rewrite> chosen = new ArrayList<>(List.of(first));
        others.stream()
                .filter(other -> other.isSound() || other.kind() == first.kind())
                .filter(other -> chosen.stream().noneMatch(one -> one.place().collidesWith(other.place())))
                .forEachOrdered(chosen::add);
        chosen.sort(Comparator.comparingInt(rewrite -> -rewrite.place().range().start()));
        return chosen;
    }

    /** @param chosen from the bottom up */
    private static List<String> applied(List<Rewrite> chosen, Place place, Text text) {
        Text result = new Text(text.lines(place.range()));
        for (Rewrite rewrite : chosen) {
            result = result.replace(
                    rewrite.place().range().movedBy(-place.range().start()), rewrite.lines());
        }
        return result.lines();
    }
}
