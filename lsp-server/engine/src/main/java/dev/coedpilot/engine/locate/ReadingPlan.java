package dev.coedpilot.engine.locate;

import dev.coedpilot.engine.model.LineModel;
import dev.coedpilot.engine.model.LineOdds;
import dev.coedpilot.engine.model.Passage;
import dev.coedpilot.engine.model.Prompt;
import dev.coedpilot.engine.model.Window;
import dev.coedpilot.engine.shortlist.CandidateWindow;
import dev.coedpilot.engine.text.Cancellation;
import java.util.Iterator;
import java.util.List;

/** The windows that the transformer is to read for one answer, the best first. */
public final class ReadingPlan {
    private final LineModel model;
    private final List<Reading> readings;

    record Reading(Prompt prompt, CandidateWindow candidate, Window window) {}

    ReadingPlan(LineModel model, List<Reading> readings) {
        this.model = model;
        this.readings = readings;
    }

    public ReadingPlan onlyTheBest() {
        return new ReadingPlan(model, readings.stream().limit(1).toList());
    }

    public Labels label(Cancellation cancellation) {
        Iterator<List<LineOdds>> odds = model.labelAll(
                        readings.stream()
                                .map(reading -> new Passage(reading.prompt(), reading.window()))
                                .toList(),
                        cancellation)
                .iterator();
        Labels labels = new Labels();
        readings.forEach(reading -> labels.add(reading.candidate(), odds.next()));
        return labels;
    }
}
