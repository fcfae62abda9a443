package dev.coedpilot.engine.locate;

import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.model.LineOdds;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.model.Passage;
import dev.coedpilot.engine.relevance.PriorChoice;
import dev.coedpilot.engine.relevance.Priors;
import dev.coedpilot.engine.shortlist.Candidate;
import dev.coedpilot.engine.text.Cancellation;
import java.util.Iterator;
import java.util.List;

/** Has the transformer label the lines of the shortlisted windows. */
public record LineLocator(Models models, PriorChoice choice) {
    /** @param budget the tokens that the model may read */
    public Labels label(Moment moment, List<Candidate> candidates, int budget, Cancellation cancellation) {
        List<ReadingPlan.Reading> readings =
                ReadingPlan.of(new Priors(moment, choice, models.meter()), candidates, budget);
        Iterator<List<LineOdds>> odds = models.lines()
                .labelAll(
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
