package dev.coedpilot.engine.locate;

import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.shortlist.Candidate;
import dev.coedpilot.engine.text.Cancellation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the places that need a change in the shortlisted windows. */
public final class LineLocator {
    private final Models models;

    public LineLocator(Models models) {
        this.models = models;
    }

    /** @param budget the tokens that the model may read */
    public List<Finding> locate(Moment moment, List<Candidate> candidates, int budget, Cancellation cancellation) {
        Map<String, LineLabels> files = new LinkedHashMap<>();
        for (ReadingPlan.Reading reading : ReadingPlan.of(moment, candidates, models.meter(), budget)) {
            cancellation.check();
            files.computeIfAbsent(reading.candidate().path(), path -> new LineLabels(path, moment.editedLines(path)))
                    .add(reading.candidate(), models.lines().label(reading.prompt(), reading.window()));
        }
        return files.values().stream().flatMap(file -> file.findings().stream()).toList();
    }
}
