package dev.coedpilot.engine.rank;

import dev.coedpilot.engine.fitted.Evidence;
import dev.coedpilot.engine.shortlist.Spot;
import dev.coedpilot.engine.text.Place;

/**
 * A proposed place with all the evidence about it.
 *
 * @param spot its most promising line
 * @param screened its chance by the screen alone
 */
public record Case(Place place, Spot spot, double screened, Evidence evidence) {}
