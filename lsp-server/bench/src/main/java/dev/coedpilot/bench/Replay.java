package dev.coedpilot.bench;

import dev.coedpilot.bench.Commit.Target;
import dev.coedpilot.engine.coordinate.Predictor;
import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.locate.Place;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Text;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Redoes a commit hunk by hunk. After each prediction it applies the best-ranked hit, or else the next hunk. */
record Replay(Predictor predictor, Scope scope, boolean withMessage) {
    private static final int RANKS = 10;

    enum Scope {
        /** What users get. */
        PROJECT,
        /** Only the files that the commit changes, as in published results. */
        CHANGED
    }

    List<Step> of(Commit commit) {
        Set<String> changed =
                commit.targets().stream().map(target -> target.place().path()).collect(Collectors.toSet());
        predictor.prepare(commit.before(), Cancellation.NEVER);
        List<Step> steps = new ArrayList<>();
        Progress progress = Progress.start(commit);
        while (true) {
            Moment moment = progress.moment(withMessage ? commit.message() : "");
            long start = System.nanoTime();
            List<Location> locations = predictor
                    .locations(moment, path -> scope == Scope.PROJECT || changed.contains(path), Cancellation.NEVER)
                    .toList();
            Step step = score(locations, progress, moment, Duration.ofNanos(System.nanoTime() - start));
            steps.add(step);
            if (progress.pending().isEmpty()) {
                return steps;
            }
            progress = progress.after(
                    step.rank() == 0
                            ? progress.pending().get(0)
                            : progress.hitBy(locations.get(step.rank() - 1).place())
                                    .orElseThrow());
        }
    }

    private Step score(List<Location> locations, Progress progress, Moment moment, Duration time) {
        int rank = 1
                + IntStream.range(0, Math.min(locations.size(), RANKS))
                        .filter(index ->
                                progress.hitBy(locations.get(index).place()).isPresent())
                        .findFirst()
                        .orElse(-1);
        List<Place> flags = locations.stream()
                .filter(Location::flagged)
                .map(Location::place)
                .toList();
        List<Place> right =
                flags.stream().filter(flag -> progress.hitBy(flag).isPresent()).toList();
        int exact = (int) right.stream()
                .filter(flag -> isExact(flag, progress.hitBy(flag).orElseThrow(), moment))
                .count();
        return new Step(progress.pending().size(), rank, flags.size(), right.size(), exact, time);
    }

    private boolean isExact(Place flag, Target target, Moment moment) {
        Text text = moment.snapshot().text(flag.path());
        Option best = predictor
                .options(moment, flag, Predictor.DEFAULT_OPTIONS, Cancellation.NEVER)
                .get(0);
        return text.replace(flag.range(), best.lines())
                .equals(text.replace(target.place().range(), target.lines()));
    }
}
