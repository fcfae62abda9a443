package dev.coedpilot.engine.predict;

import dev.coedpilot.engine.follow.FollowUps;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.locate.Labels;
import dev.coedpilot.engine.pattern.Rewrites;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.rank.ProposedPlace;
import java.util.List;

/**
 * What the stages made of one input.
 *
 * @param locations best first, before any flag is checked for having a fix
 */
public record Prediction(
        PredictionInput input,
        Rewrites rewrites,
        FollowUps followUps,
        Labels labels,
        List<ProposedPlace> proposed,
        List<Location> locations) {}
