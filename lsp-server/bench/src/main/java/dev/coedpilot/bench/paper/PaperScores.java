package dev.coedpilot.bench.paper;

import dev.coedpilot.bench.paper.Trial.Attempt;
import dev.coedpilot.bench.paper.Trial.Label;
import dev.coedpilot.bench.paper.Trial.Verdict;
import dev.coedpilot.bench.replay.Ratio;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The figures of some trials, as a Markdown table. */
record PaperScores(List<Trial> trials, int options) {
    List<String> rows() {
        List<String> rows = new ArrayList<>(
                List.of("| Measure | % | 95% interval | Of | With random priors |", "| --- | --- | --- | --- | --- |"));
        rows.add(row("File precision", precision(Trial::files, Label.REPLACE), ""));
        rows.add(row("File recall", recall(Trial::files, Label.REPLACE), ""));
        rows.add(row("File precision, other files only", precision(Trial::otherFiles, Label.REPLACE), ""));
        rows.add(row("File recall, other files only", recall(Trial::otherFiles, Label.REPLACE), ""));
        rows.add(compared(
                "Line accuracy", side -> share(lines(side), line -> line.given() == line.truth(), line -> true)));
        rows.add(macro("Line precision", (side, label) -> precision(lines(side), label)));
        rows.add(macro("Line recall", (side, label) -> recall(lines(side), label)));
        List<Integer> counts =
                Stream.of(1, 3, 5, 10).filter(count -> count <= options).toList();
        counts.forEach(count -> rows.add(compared(
                "Exact match at " + count,
                side -> Ratio.of(trials, trial -> side.apply(trial).isExactWithin(count) ? 1 : 0, trial -> 1))));
        counts.forEach(count -> rows.add(compared(
                "BLEU-4 at " + count,
                side -> Ratio.of(trials, trial -> side.apply(trial).bestBleuWithin(count) / 100, trial -> 1))));
        return rows;
    }

    private static Function<Trial, List<Verdict>> lines(Function<Trial, Attempt> side) {
        return side.andThen(Attempt::lines);
    }

    private Ratio precision(Function<Trial, List<Verdict>> verdicts, Label label) {
        return share(verdicts, verdict -> verdict.truth() == label, verdict -> verdict.given() == label);
    }

    private Ratio recall(Function<Trial, List<Verdict>> verdicts, Label label) {
        return share(verdicts, verdict -> verdict.given() == label, verdict -> verdict.truth() == label);
    }

    private Ratio share(Function<Trial, List<Verdict>> verdicts, Predicate<Verdict> counts, Predicate<Verdict> among) {
        return Ratio.of(
                trials,
                trial ->
                        verdicts.apply(trial).stream().filter(among.and(counts)).count(),
                trial -> verdicts.apply(trial).stream().filter(among).count());
    }

    private static String compared(String name, Function<Function<Trial, Attempt>, Ratio> measure) {
        return row(
                name,
                measure.apply(Trial::selected),
                measure.apply(Trial::random).shown(100, "%.1f"));
    }

    private static String row(String name, Ratio ratio, String random) {
        return "| %s | %s | %s | %s | %s |"
                .formatted(name, ratio.shown(100, "%.1f"), ratio.interval(100, "%.0f"), ratio.whole(), random);
    }

    /** The mean over the three labels. */
    private static String macro(String name, BiFunction<Function<Trial, Attempt>, Label, Ratio> measure) {
        ToDoubleFunction<Function<Trial, Attempt>> mean = side -> Stream.of(Label.values())
                .mapToDouble(label -> 100 * measure.apply(side, label).value())
                .average()
                .orElseThrow();
        return String.format(
                Locale.ROOT,
                "| %s | %.1f | | | %.1f |",
                name,
                mean.applyAsDouble(Trial::selected),
                mean.applyAsDouble(Trial::random));
    }
}
