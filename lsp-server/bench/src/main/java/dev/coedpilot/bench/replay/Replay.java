package dev.coedpilot.bench.replay;

import dev.coedpilot.bench.git.Commit;
import dev.coedpilot.bench.git.Progress;
import dev.coedpilot.bench.git.Target;
import dev.coedpilot.engine.coordinate.Prediction;
import dev.coedpilot.engine.coordinate.Predictor;
import dev.coedpilot.engine.coordinate.Suggestion;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.shortlist.Candidate;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Redoes a commit hunk by hunk, with its message as the description. After each prediction it applies the best-ranked
 * hit, or else the next hunk.
 */
public record Replay(Predictor predictor, Scope scope, LongSupplier cacheHits, Observer observer) {
    private static final int RANKS = 10;

    public enum Scope {
        /** What users get. */
        PROJECT,
        /** Only the files that the commit changes, as in published results. */
        CHANGED
    }

    /** Sees each prediction. */
    @FunctionalInterface
    public interface Observer {
        Observer NONE = (commit, progress, prediction) -> {};

        void saw(Commit commit, Progress progress, Prediction prediction);
    }

    public List<Step> of(Commit commit) {
        Progress progress = Progress.start(commit);
        predictor.prepare(progress.snapshot(), Cancellation.NEVER);
        List<Step> steps = new ArrayList<>();
        while (true) {
            long hitsBefore = cacheHits.getAsLong();
            long start = System.nanoTime();
            Prediction prediction = predictor.predict(
                    progress.moment(commit.message()),
                    path -> scope == Scope.PROJECT || commit.files().containsKey(path),
                    Cancellation.NEVER);
            List<Suggestion> flags = prediction.locations().stream()
                    .filter(Location::flagged)
                    .flatMap(flag -> predictor.suggestion(prediction, flag, Cancellation.NEVER).stream())
                    .toList();
            Optional<Duration> time = Optional.of(Duration.ofNanos(System.nanoTime() - start))
                    .filter(unused -> cacheHits.getAsLong() == hitsBefore);
            observer.saw(commit, progress, prediction);
            List<Place> listed = Stream.concat(
                            flags.stream().map(Suggestion::location),
                            prediction.locations().stream().filter(location -> !location.flagged()))
                    .limit(RANKS)
                    .map(Location::place)
                    .toList();
            Step step = score(listed, flags, prediction, progress, time);
            steps.add(step);
            if (progress.pending().isEmpty()) {
                return steps;
            }
            progress = progress.after(
                    step.rank() == 0
                            ? progress.pending().get(0)
                            : progress.hitBy(listed.get(step.rank() - 1)).orElseThrow());
        }
    }

    private static Step score(
            List<Place> listed,
            List<Suggestion> flags,
            Prediction prediction,
            Progress progress,
            Optional<Duration> time) {
        int rank = 1
                + IntStream.range(0, listed.size())
                        .filter(index -> progress.hitBy(listed.get(index)).isPresent())
                        .findFirst()
                        .orElse(-1);
        Set<Target> flagged = new HashSet<>();
        List<Suggestion> right = flags.stream()
                .filter(flag ->
                        progress.hitBy(flag.place()).filter(flagged::add).isPresent())
                .toList();
        long exact = right.stream()
                .filter(flag -> progress.isExact(flag.place(), flag.best().lines()))
                .count();
        boolean isShortlisted = prediction.labels().windows().stream()
                .anyMatch(window -> progress.pending().stream().anyMatch(target -> holds(window, target.place())));
        return new Step(progress.pending().size(), rank, flags.size(), right.size(), (int) exact, isShortlisted, time);
    }

    private static boolean holds(Candidate window, Place place) {
        return window.path().equals(place.path())
                && (window.middle().collidesWith(place.range())
                        || place.range()
                                .equals(LineRange.gapBefore(window.middle().end())));
    }
}
