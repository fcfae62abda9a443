package dev.coedpilot.bench.examples;

import dev.coedpilot.bench.git.Commit;
import dev.coedpilot.bench.git.Progress;
import dev.coedpilot.bench.git.Target;
import dev.coedpilot.bench.replay.Replay;
import dev.coedpilot.engine.coordinate.Prediction;
import dev.coedpilot.engine.fitted.Evidence;
import dev.coedpilot.engine.rank.Case;
import dev.coedpilot.engine.text.Place;
import java.util.Optional;

/** For the ranker: every place that was proposed at a step, and whether it was a hit. */
public record PlaceExamples(Table table) implements Replay.Observer {
    @Override
    public void saw(Commit commit, Progress progress, Prediction prediction) {
        for (Case proposed : prediction.cases()) {
            Place place = proposed.place();
            Optional<Target> hit = progress.hitBy(place);
            table.add(
                    commit,
                    progress.pending().size(),
                    new Evidence()
                            .about("truth")
                            .add("pending", progress.pending().size())
                            .add("inChangedFile", commit.files().containsKey(place.path()))
                            .add("isHit", hit.isPresent())
                            .add(
                                    "isSameRange",
                                    hit.filter(target -> target.place().equals(place))
                                            .isPresent())
                            .add("file", place.path().hashCode() & 0xFFFFF)
                            .add("start", place.range().start())
                            .addAll(proposed.evidence()));
        }
    }
}
