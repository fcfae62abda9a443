package dev.coedpilot.server.report;

import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Results for people: the known places under their changes, then the guesses, then what is left. */
public final class ResultsText {
    /** Without a limit of the user's, changes share so many diffs, and one gets no more than its own most. */
    private static final int SHOWN = 40;

    private static final int SHOWN_FOR_ONE = 10;

    private final TextReport report;
    private final Results results;
    private final Snapshot project;

    /** Those that have not been shown beside an unresolved place. */
    private final List<ListedPlace> guesses;

    private int hidden;

    private ResultsText(TextReport report, Results results, Snapshot project) {
        this.report = report;
        this.results = results;
        this.project = project;
        guesses = new ArrayList<>(results.listedGuesses());
    }

    /** @param advises whether it ends with what to do, which a run that goes on to write says afterwards */
    public static void write(TextReport report, Results results, Snapshot project, boolean advises) {
        ResultsText text = new ResultsText(report, results, project);
        text.changes();
        if (!results.changes().isEmpty()
                && !(text.guesses.isEmpty() && results.repeated().isEmpty())) {
            report.heading("Guesses at what else may change:");
            report.blank();
        }
        text.guesses();
        results.listedWithoutText()
                .forEach(guess ->
                        report.withoutText(guess, project.text(guess.place().path())));
        results.notes().forEach(report::note);
        text.summary();
        if (advises) {
            text.advice();
        }
    }

    private void changes() {
        Map<String, List<ListedPlace>> all = byChange(results.unresolved(), results.suggestions());
        Map<String, List<ListedPlace>> listed = byChange(results.listedUnresolved(), results.listedSuggestions());
        int most = results.limit().isPresent()
                ? Integer.MAX_VALUE
                : Math.max(1, Math.min(SHOWN_FOR_ONE, SHOWN / Math.max(all.size(), 1)));
        for (ListedChange change : results.changes()) {
            report.change(change);
            List<ListedPlace> own = listed.getOrDefault(change.id(), List.of());
            List<ListedPlace> shown = own.subList(0, Math.min(most, own.size()));
            shown.forEach(place -> place(change, place));
            hidden += own.size() - shown.size();
            Set<ListedPlace> seen = Collections.newSetFromMap(new IdentityHashMap<>());
            seen.addAll(shown);
            notShown(all.getOrDefault(change.id(), List.of()).stream()
                    .filter(place -> !seen.contains(place))
                    .map(ListedPlace::place)
                    .toList());
        }
    }

    /** Those of a repeated change stand together, where the best of them ranks. A change that has none comes last. */
    private void guesses() {
        Map<String, ListedRepetition> unshown = new LinkedHashMap<>();
        results.repeated().forEach(change -> unshown.put(change.id(), change));
        for (ListedPlace guess : guesses) {
            guess.changeId()
                    .ifPresentOrElse(
                            id -> Optional.ofNullable(unshown.remove(id)).ifPresent(this::repeated),
                            () -> report.suggestion(guess));
        }
        unshown.values().forEach(this::repeated);
    }

    private void repeated(ListedRepetition change) {
        List<ListedPlace> own = guesses.stream().filter(change::has).toList();
        report.change(change);
        Remarks.beyond(change.repetition()).forEach(report::note);
        if (!own.isEmpty()) {
            report.blank();
        }
        own.forEach(report::suggestion);
        notShown(change.matches().stream()
                .filter(match -> own.stream().noneMatch(guess -> guess.place().isSameAs(match)))
                .toList());
    }

    /** The unresolved places come first, as they need the user, and last those that only repeat another's fix. */
    private static Map<String, List<ListedPlace>> byChange(List<ListedPlace> unresolved, List<ListedPlace> fixed) {
        return Stream.concat(unresolved.stream(), fixed.stream())
                .filter(ListedPlace::isKnown)
                .sorted(Comparator.comparing(ListedPlace::isMendedElsewhere))
                .collect(Collectors.groupingBy(place -> place.changeId().orElseThrow()));
    }

    private void place(ListedChange change, ListedPlace place) {
        if (!place.fixes().isEmpty()) {
            report.suggestion(place);
        } else if (change.isRenameOfFile(place)) {
            report.renameOfFile(place);
        } else {
            Optional<ListedPlace> guess = guesses.stream()
                    .filter(each -> each.place().collidesWith(place.place()))
                    .findFirst();
            guess.ifPresent(guesses::remove);
            report.unresolved(place, project.text(place.place().path()), guess);
        }
    }

    private void notShown(List<Place> places) {
        if (!places.isEmpty()) {
            Map<String, Integer> byPath = new TreeMap<>();
            places.forEach(each -> byPath.merge(each.path(), 1, Integer::sum));
            report.note("Not shown: " + Printable.count(places.size(), "place") + " in " + Remarks.counted(byPath));
            report.blank();
        }
    }

    private void summary() {
        List<ListedPlace> guessed = results.listedGuesses();
        String guessCount =
                Printable.count(guessed.size(), results.changes().isEmpty() ? "suggestion" : "guessed suggestion")
                        + ", " + guessed.stream().filter(ListedPlace::flagged).count() + " flagged.";
        int known = results.knownWithFix().size() + results.unresolved().size();
        if (results.changes().isEmpty()) {
            report.heading(
                    guessed.isEmpty()
                                    && results.withoutText().isEmpty()
                                    && results.repeated().isEmpty()
                            ? "No follow-up edits found."
                            : guessCount);
        } else {
            report.heading(Printable.count(known, "known place") + " of "
                    + Printable.count(results.changes().size(), "change") + ", all flagged."
                    + (guessed.isEmpty() ? "" : " " + guessCount));
        }
        Remarks.cut(results).ifPresent(report::heading);
    }

    private void advice() {
        if (hidden > 0) {
            int known = results.knownWithFix().size() + results.unresolved().size();
            report.heading("To see those that are not shown, add --limit " + known + " or --format json.");
        }
        int finished = results.knownWithFix().size()
                + results.unresolved().size()
                - results.withoutSafeText().size();
        if (finished > 0) {
            report.heading("--apply finishes " + Printable.count(finished, "known place") + ".");
        }
        Remarks.nextStep(results).ifPresent(report::heading);
        results.repeated().stream()
                .findFirst()
                .ifPresent(change -> report.heading("--preview " + change.id()
                        + " prints a patch for all matches of that change, and --interactive can write it."));
    }
}
