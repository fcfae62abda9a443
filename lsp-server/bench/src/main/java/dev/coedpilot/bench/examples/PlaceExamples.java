package dev.coedpilot.bench.examples;

import dev.coedpilot.bench.git.Commit;
import dev.coedpilot.bench.git.CommitHunk;
import dev.coedpilot.bench.git.PartialCommit;
import dev.coedpilot.bench.replay.Replay;
import dev.coedpilot.engine.fitted.Features;
import dev.coedpilot.engine.predict.Prediction;
import dev.coedpilot.engine.rank.ProposedPlace;
import dev.coedpilot.engine.text.Place;
import java.util.Optional;

/** For the ranker: every place that was proposed at a step, and whether it was a hit. */
public record PlaceExamples(Table table) implements Replay.Observer {
    @Override
    public void saw(Commit commit, PartialCommit partial, Prediction prediction) {
        for (ProposedPlace proposed : prediction.proposed()) {
            Place place = proposed.place();
            Optional<CommitHunk> hit = partial.hitBy(place);
            table.add(
                    commit,
                    partial.pending().size(),
                    new Features()
                            .about("truth")
                            .add("pending", partial.pending().size())
                            .add("inChangedFile", commit.files().containsKey(place.path()))
                            .add("isHit", hit.isPresent())
                            .add(
                                    "isSameRange",
                                    hit.filter(hunk -> hunk.place().equals(place))
                                            .isPresent())
                            .add("file", place.path().hashCode() & 0xFFFFF)
                            .add("start", place.range().start())
                            .addAll(proposed.features()));
        }
    }
}
