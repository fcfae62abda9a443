package dev.coedpilot.engine.locate;

import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.relevance.PriorChoice;
import dev.coedpilot.engine.relevance.Priors;
import dev.coedpilot.engine.shortlist.Candidate;
import dev.coedpilot.engine.text.Cancellation;
import java.util.List;

/** Has the transformer label the lines of the shortlisted windows. */
public record LineLocator(Models models, PriorChoice choice) {
    /** @param budget the tokens that the model may read */
    public Labels label(Moment moment, List<Candidate> candidates, int budget, Cancellation cancellation) {
        Labels labels = new Labels();
        for (ReadingPlan.Reading reading :
                ReadingPlan.of(new Priors(moment, choice, models.meter()), candidates, budget)) {
            cancellation.check();
            labels.add(reading.candidate(), models.lines().label(reading.prompt(), reading.window()));
        }
        return labels;
    }
}
