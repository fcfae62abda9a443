package dev.coedpilot.bench.finish;

import dev.coedpilot.bench.finish.Verdict.Judgement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** @param isCompiled whether the compiler has seen the fixes */
record FinishReport(List<CaseScore> scores, boolean isCompiled) {
    List<String> lines() {
        List<String> lines = new ArrayList<>(List.of(
                "| Kind | Cases | Broken places flagged | Flagged or gone | Flags right | Flags unjudged | Build | Wrong writes |",
                "| --- | --- | --- | --- | --- | --- | --- | --- |"));
        scores.stream()
                .collect(Collectors.groupingBy(score -> score.edit().kind(), TreeMap::new, Collectors.toList()))
                .forEach((kind, own) -> lines.add(row(kind.toString(), own)));
        lines.add(row("all", scores));
        lines.add("");
        scores.stream()
                .flatMap(score -> score.verdicts().stream())
                .collect(Collectors.groupingBy(verdict -> verdict, TreeMap::new, Collectors.counting()))
                .forEach((verdict, count) -> lines.add(count + " "
                        + (verdict.judgement == Judgement.NONE
                                ? "unjudged"
                                : verdict.judgement.name().toLowerCase(Locale.ROOT))
                        + ": " + verdict.ground));
        return lines;
    }

    private String row(String name, List<CaseScore> own) {
        long broken = sum(own, score -> score.edit().broken().size());
        long flagged = sum(own, CaseScore::flagged);
        long right = sum(own, score -> score.count(Judgement.RIGHT));
        List<CaseScore> mechanical =
                own.stream().filter(score -> score.edit().kind().isMechanical()).toList();
        return "| "
                + String.join(
                        " | ",
                        name,
                        String.valueOf(own.size()),
                        share(flagged, broken),
                        isCompiled ? share(flagged + sum(own, CaseScore::gone), broken) : "-",
                        share(right, right + sum(own, score -> score.count(Judgement.WRONG))),
                        String.valueOf(sum(own, score -> score.count(Judgement.NONE))),
                        isCompiled
                                ? share(
                                        mechanical.stream()
                                                .filter(CaseScore::builds)
                                                .count(),
                                        mechanical.size())
                                : "-",
                        isCompiled
                                ? share(
                                        own.stream()
                                                .filter(score -> score.wrongWrites() > 0)
                                                .count(),
                                        own.size())
                                : "-")
                + " |";
    }

    private static long sum(List<CaseScore> scores, ToLongFunction<CaseScore> count) {
        return scores.stream().mapToLong(count).sum();
    }

    static String share(long count, long of) {
        return of == 0 ? "-" : String.format(Locale.ROOT, "%.1f%% (%d/%d)", 100.0 * count / of, count, of);
    }

    /** Each case that has a fault, with its edit. */
    List<String> faults() {
        return scores.stream()
                .filter(score -> !score.notes().isEmpty())
                .flatMap(score -> Stream.concat(
                        Stream.of(
                                "",
                                "== " + score.edit().id() + " " + score.edit().summary()),
                        score.notes().stream()))
                .toList();
    }
}
