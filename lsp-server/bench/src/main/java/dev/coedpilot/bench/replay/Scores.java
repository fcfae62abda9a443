package dev.coedpilot.bench.replay;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The figures for the steps of some commits, as rows of a Markdown table. */
public record Scores(String name, List<List<Step>> commits) {
    private static final List<Column> COLUMNS = List.of(
            Column.ofOpenSteps("hit@1", step -> step.rank() == 1),
            Column.ofOpenSteps("hit@3", step -> step.rank() >= 1 && step.rank() <= 3),
            Column.ofOpenSteps("hit@5", step -> step.rank() >= 1 && step.rank() <= 5),
            new Column("Flags that are right", Step::rightFlags, Step::flags, Style.COUNTED),
            Column.ofOpenSteps("Steps with a right flag", step -> step.rightFlags() > 0),
            new Column("Right flags with exact text", Step::exactFlags, Step::rightFlags, Style.COUNTED),
            new Column(
                    "Flags left at the end",
                    step -> step.pending() == 0 ? step.flags() : 0,
                    step -> step.pending() == 0 ? 1 : 0,
                    Style.MEAN));

    /** They come after the time, as programs may count the columns before it. */
    private static final List<Column> LATER_COLUMNS = List.of(
            new Column("Pending hunks flagged", Step::rightFlags, Step::pending, Style.PERCENT),
            Column.ofOpenSteps("Shortlisted", Step::isShortlisted),
            new Column(
                    "Known flags that are right",
                    step -> step.known().rightFlags(),
                    step -> step.known().flags(),
                    Style.COUNTED),
            new Column(
                    "Known flags on a pending hunk",
                    step -> step.known().touching(),
                    step -> step.known().flags(),
                    Style.PERCENT),
            new Column(
                    "Guessed flags that are right",
                    step -> step.rightFlags() - step.known().rightFlags(),
                    step -> step.flags() - step.known().flags(),
                    Style.COUNTED),
            Column.ofOpenSteps("hit@1 with known places apart", Step::isFirstPlaceHit));

    private enum Style {
        PERCENT,
        COUNTED,
        MEAN
    }

    private record Column(String title, ToIntFunction<Step> count, ToIntFunction<Step> of, Style style) {
        static Column ofOpenSteps(String title, Predicate<Step> condition) {
            return new Column(
                    title, step -> condition.test(step) ? 1 : 0, step -> step.pending() > 0 ? 1 : 0, Style.PERCENT);
        }

        Ratio ratio(List<List<Step>> commits) {
            return Ratio.of(
                    commits,
                    steps -> steps.stream().mapToInt(count).sum(),
                    steps -> steps.stream().mapToInt(of).sum());
        }

        String value(List<List<Step>> commits) {
            Ratio ratio = ratio(commits);
            return style == Style.MEAN
                    ? ratio.shown(1, "%.2f")
                    : ratio.shown(100, "%.0f%%") + (style == Style.COUNTED ? " of " + ratio.whole() : "");
        }

        String interval(List<List<Step>> commits) {
            return style == Style.MEAN
                    ? ratio(commits).interval(1, "%.2f")
                    : ratio(commits).interval(100, "%.0f");
        }
    }

    public static String header() {
        String titles = row(List.of("Repository", "Commits", "Steps"), Column::title, "Median s");
        return titles + "\n" + titles.replaceAll("[^|]+", " --- ");
    }

    public String row() {
        List<Step> steps = commits.stream().flatMap(List::stream).toList();
        List<Duration> times =
                steps.stream().flatMap(step -> step.time().stream()).sorted().toList();
        return row(
                List.of(
                        name,
                        Integer.toString(commits.size()),
                        Long.toString(steps.stream()
                                .filter(step -> step.pending() > 0)
                                .count())),
                column -> column.value(commits),
                // With many steps from the cache, the others are no fair sample.
                2 * times.size() <= steps.size()
                        ? "-"
                        : String.format(
                                Locale.ROOT, "%.1f", times.get(times.size() / 2).toMillis() / 1000.0));
    }

    public String intervals() {
        return row(List.of("95% interval", "", ""), column -> column.interval(commits), "");
    }

    private static String row(List<String> start, Function<Column, String> cell, String time) {
        return Stream.of(
                        start.stream(),
                        COLUMNS.stream().map(cell),
                        Stream.of(time),
                        LATER_COLUMNS.stream().map(cell))
                .flatMap(Function.identity())
                .collect(Collectors.joining(" | ", "| ", " |"));
    }
}
