package dev.coedpilot.engine.coordinate;

import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.locate.Labels;
import dev.coedpilot.engine.locate.Proposals;
import dev.coedpilot.engine.pattern.Rewrites;
import dev.coedpilot.engine.rank.Case;
import dev.coedpilot.engine.rank.Cases;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.rank.Ranker;
import dev.coedpilot.engine.shortlist.Shortlist;
import dev.coedpilot.engine.shortlist.Survey;
import java.util.List;

/**
 * What the stages made of one moment.
 *
 * @param locations best first, before any flag is checked for having a fix
 */
public record Prediction(Moment moment, Rewrites rewrites, Labels labels, List<Case> cases, List<Location> locations) {
    static Prediction of(Shortlist shortlist, Labels labels, Ranker ranker) {
        Survey survey = shortlist.survey();
        List<Case> cases = Cases.of(Proposals.of(shortlist, labels), shortlist, labels);
        return new Prediction(survey.traces().moment(), survey.rewrites(), labels, cases, ranker.rank(cases, survey));
    }
}
