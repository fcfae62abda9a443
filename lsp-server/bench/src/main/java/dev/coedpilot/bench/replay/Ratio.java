package dev.coedpilot.bench.replay;

import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** A count over a count for each commit, summed. Its interval resamples commits, as their steps are not independent. */
public record Ratio(List<Part> parts) {
    private static final int RESAMPLES = 2000;

    public record Part(double count, double of) {}

    public static <T> Ratio of(List<T> commits, ToDoubleFunction<T> count, ToDoubleFunction<T> of) {
        return new Ratio(commits.stream()
                .map(commit -> new Part(count.applyAsDouble(commit), of.applyAsDouble(commit)))
                .toList());
    }

    public long whole() {
        return Math.round(parts.stream().mapToDouble(Part::of).sum());
    }

    /** NaN if there is nothing to count. */
    public double value() {
        return parts.stream().mapToDouble(Part::count).sum()
                / parts.stream().mapToDouble(Part::of).sum();
    }

    /** @param format for a value, as in {@link String#format} */
    public String shown(double scale, String format) {
        return shown(value(), scale, format);
    }

    /** The middle 95% of the resampled values. */
    public String interval(double scale, String format) {
        if (whole() == 0) {
            return "-";
        }
        Random random = new Random(0);
        double[] values = IntStream.range(0, RESAMPLES)
                .mapToDouble(sample -> new Ratio(random.ints(parts.size(), 0, parts.size())
                                .mapToObj(parts::get)
                                .toList())
                        .value())
                .filter(value -> !Double.isNaN(value))
                .sorted()
                .toArray();
        int tail = values.length / 40;
        return shown(values[tail], scale, format) + " to " + shown(values[values.length - 1 - tail], scale, format);
    }

    private static String shown(double value, double scale, String format) {
        return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, format, scale * value);
    }
}
