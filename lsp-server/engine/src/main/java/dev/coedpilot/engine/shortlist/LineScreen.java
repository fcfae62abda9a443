package dev.coedpilot.engine.shortlist;

import dev.coedpilot.engine.features.LineFeatures;
import dev.coedpilot.engine.fitted.Features;
import dev.coedpilot.engine.fitted.FittedFile;
import dev.coedpilot.engine.fitted.Forest;
import dev.coedpilot.engine.fitted.Scorer;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.text.FileLine;
import java.util.List;
import java.util.stream.IntStream;

/** Scores lines by their features, so that the transformer need read only the best. */
public record LineScreen(Scorer replace, Scorer insert) {
    public static LineScreen fitted() {
        return new LineScreen(new Forest(new FittedFile("replace.txt")), new Forest(new FittedFile("insert.txt")));
    }

    List<ScoredLine> score(PredictionInput input, LineFeatures extractor, List<FileLine> fileLines) {
        List<Features> features = extractor.of(fileLines);
        double[] replaced = replace.scores(features);
        double[] inserted = insert.scores(features);

        return IntStream.range(0, fileLines.size())
                .mapToObj(index -> {
                    FileLine fileLine = fileLines.get(index);
                    return new ScoredLine(
                            fileLine,
                            extractor.causeOf(fileLine),
                            features.get(index),
                            input.isOpenToChange(fileLine.asLine()) ? replaced[index] : 0,
                            input.isOpenToChange(fileLine.asGap()) ? inserted[index] : 0);
                })
                .toList();
    }
}
