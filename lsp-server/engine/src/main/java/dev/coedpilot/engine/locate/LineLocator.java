package dev.coedpilot.engine.locate;

import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.relevance.PriorChoice;
import dev.coedpilot.engine.relevance.Priors;
import dev.coedpilot.engine.shortlist.Candidate;
import java.util.List;

/** Has the transformer label the lines of the shortlisted windows. */
public record LineLocator(Models models, PriorChoice choice) {
    /** @param budget the tokens that the model may read */
    public Readings plan(Moment moment, List<Candidate> candidates, int budget) {
        return new Readings(
                models.lines(), ReadingPlan.of(new Priors(moment, choice, models.meter()), candidates, budget));
    }
}
