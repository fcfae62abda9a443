package dev.coedpilot.engine.shortlist;

import dev.coedpilot.engine.fitted.Evidence;
import dev.coedpilot.engine.fitted.FittedFile;
import dev.coedpilot.engine.fitted.Forest;
import dev.coedpilot.engine.fitted.Scorer;
import dev.coedpilot.engine.history.Moment;
import java.util.List;
import java.util.stream.IntStream;

/** Scores lines by their evidence, so that the transformer need read only the best. */
public record LineScreen(Scorer replace, Scorer insert) {
    public static LineScreen fitted() {
        return new LineScreen(new Forest(new FittedFile("replace.txt")), new Forest(new FittedFile("insert.txt")));
    }

    List<Prospect> prospects(Survey survey, List<Spot> spots) {
        List<Evidence> evidence = survey.evidence(spots);
        double[] replaced = replace.scores(evidence);
        double[] inserted = insert.scores(evidence);
        Moment moment = survey.traces().moment();
        return IntStream.range(0, spots.size())
                .mapToObj(index -> {
                    Spot spot = spots.get(index);
                    return new Prospect(
                            spot,
                            evidence.get(index),
                            moment.isOpenToChange(spot.asLine()) ? replaced[index] : 0,
                            moment.isOpenToChange(spot.asGap()) ? inserted[index] : 0);
                })
                .toList();
    }
}
