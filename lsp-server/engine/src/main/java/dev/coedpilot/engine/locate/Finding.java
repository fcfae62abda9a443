package dev.coedpilot.engine.locate;

import dev.coedpilot.engine.shortlist.Lead;

/** A place that the model thinks needs a change, and the lead that brought its window to the model. */
public record Finding(Place place, double probability, Lead lead) {}
