package dev.coedpilot.bench;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The figures for a set of steps, as a row of a Markdown table. */
record Scores(String name, List<Step> steps) {
    static final String HEADER = """
            | Repository | Commits | Steps | hit@1 | hit@3 | hit@5 | Flags that are right | Steps with a right flag \
            | Right flags with exact text | Flags left at the end | Median s |
            | --- | --- | --- | --- | --- | --- | --- | --- | --- | --- | --- |""";

    String row() {
        List<Step> open = steps.stream().filter(step -> step.pending() > 0).toList();
        List<Step> last = steps.stream().filter(step -> step.pending() == 0).toList();
        List<Duration> times = steps.stream().map(Step::time).sorted().toList();
        return Stream.of(
                        name,
                        Integer.toString(last.size()),
                        Integer.toString(open.size()),
                        share(open, step -> step.rank() == 1),
                        share(open, step -> step.rank() >= 1 && step.rank() <= 3),
                        share(open, step -> step.rank() >= 1 && step.rank() <= 5),
                        counted(sum(steps, Step::rightFlags), sum(steps, Step::flags)),
                        share(open, step -> step.rightFlags() > 0),
                        counted(sum(steps, Step::exactFlags), sum(steps, Step::rightFlags)),
                        last.isEmpty()
                                ? "-"
                                : String.format(Locale.ROOT, "%.2f", (double) sum(last, Step::flags) / last.size()),
                        times.isEmpty()
                                ? "-"
                                : String.format(
                                        Locale.ROOT,
                                        "%.1f",
                                        times.get(times.size() / 2).toMillis() / 1000.0))
                .collect(Collectors.joining(" | ", "| ", " |"));
    }

    private static int sum(List<Step> steps, ToIntFunction<Step> value) {
        return steps.stream().mapToInt(value).sum();
    }

    private static String share(List<Step> steps, Predicate<Step> condition) {
        return percent(steps.stream().filter(condition).count(), steps.size());
    }

    private static String counted(int part, int whole) {
        return percent(part, whole) + " of " + whole;
    }

    private static String percent(long part, int whole) {
        return whole == 0 ? "-" : Math.round(100.0 * part / whole) + "%";
    }
}
