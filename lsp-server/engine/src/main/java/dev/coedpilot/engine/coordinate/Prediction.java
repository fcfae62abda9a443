package dev.coedpilot.engine.coordinate;

import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.locate.Labels;
import dev.coedpilot.engine.pattern.Rewrites;
import dev.coedpilot.engine.rank.Case;
import dev.coedpilot.engine.rank.Location;
import java.util.List;

/**
 * What the stages made of one moment.
 *
 * @param locations best first, before any flag is checked for having a fix
 */
public record Prediction(Moment moment, Rewrites rewrites, Labels labels, List<Case> cases, List<Location> locations) {}
