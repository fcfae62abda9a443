package dev.coedpilot.engine.shortlist;

import dev.coedpilot.engine.text.LineRange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The windows of a project, from the most promising downwards.
 *
 * @param prospects of every line in them, and of the other seeds
 */
public record Shortlist(Survey survey, Map<Spot, Prospect> prospects, List<Candidate> candidates) {
    /** In longer windows the model expects an edit at a fixed distance from the edge, a flaw of its training. */
    private static final int WINDOW_LINES = 12;

    private static final int MARGIN = 2;
    private static final int MIDDLE_LINES = WINDOW_LINES - 2 * MARGIN;

    /** For each line; it centres a window on its best line unless there is something to gain. */
    private static final double OFF_CENTRE_COST = 0.05;

    /** Read whatever their worth, so that someone who asks always gets the transformer's opinion. */
    private static final int MIN_WINDOWS = 3;

    /** @param leastWorth the sum of its lines' chances for which a window is still worth reading */
    public static Shortlist of(Survey survey, LineScreen screen, int limit, double leastWorth) {
        Map<Spot, Prospect> prospects = new LinkedHashMap<>();
        screen.prospects(survey, survey.seeds()).forEach(prospect -> prospects.put(prospect.spot(), prospect));
        Map<Spot, Double> unread = new LinkedHashMap<>();
        prospects.values().stream()
                .sorted(Comparator.comparingDouble(Prospect::worth).reversed())
                .forEach(prospect -> unread.put(prospect.spot(), prospect.worth()));

        List<Candidate> candidates = new ArrayList<>();
        while (candidates.size() < limit && !unread.isEmpty()) {
            Spot best = unread.keySet().iterator().next();
            Candidate candidate = windowAround(best, unread, survey);
            List<Spot> middle = spots(best.path(), candidate.middle()).toList();
            if (candidates.size() < MIN_WINDOWS
                    || middle.stream()
                                    .mapToDouble(spot -> unread.getOrDefault(spot, 0.0))
                                    .sum()
                            >= leastWorth) {
                candidates.add(candidate);
            }
            middle.forEach(unread::remove);
        }
        List<Spot> further = candidates.stream()
                .flatMap(candidate -> spots(candidate.path(), candidate.lines()))
                .filter(spot -> !prospects.containsKey(spot))
                .distinct()
                .toList();
        screen.prospects(survey, further).forEach(prospect -> prospects.put(prospect.spot(), prospect));
        return new Shortlist(survey, prospects, candidates);
    }

    /** NaN for a line that was not screened. */
    public double replace(Spot spot) {
        Prospect prospect = prospects.get(spot);
        return prospect == null ? Double.NaN : prospect.replace();
    }

    /** The same for an insertion after the line. */
    public double insert(Spot spot) {
        Prospect prospect = prospects.get(spot);
        return prospect == null ? Double.NaN : prospect.insert();
    }

    private static Stream<Spot> spots(String path, LineRange lines) {
        return IntStream.range(lines.start(), lines.end()).mapToObj(line -> new Spot(path, line));
    }

    /** Of the windows with this line in their middle, the one that takes in most of the others' worth. */
    private static Candidate windowAround(Spot best, Map<Spot, Double> unread, Survey survey) {
        int line = best.line();
        int size = survey.traces().text(best.path()).size();
        int centred = line - MIDDLE_LINES / 2 + 1;
        ToDoubleFunction<Integer> worth = start -> IntStream.range(start, start + MIDDLE_LINES)
                        .mapToDouble(inside -> unread.getOrDefault(new Spot(best.path(), inside), 0.0))
                        .sum()
                * (1 - OFF_CENTRE_COST * Math.abs(start - centred));
        int start = IntStream.rangeClosed(line - MIDDLE_LINES + 1, line)
                .boxed()
                .max(Comparator.comparingDouble(worth))
                .orElseThrow();

        // At the top of a file, the model's empty first line is one of the twelve.
        int first = Math.max(Math.min(start - MARGIN, size - WINDOW_LINES), 0);
        int end = Math.min(first == 0 ? WINDOW_LINES - 1 : first + WINDOW_LINES, size);
        if (first == 0 && end < size && line >= end - MARGIN) {
            first = 1;
            end++;
        }
        LineRange middle = new LineRange(first == 0 ? 0 : first + MARGIN, end == size ? end : end - MARGIN);
        return new Candidate(best.path(), new LineRange(first, end), middle, survey.leadOf(best));
    }
}
