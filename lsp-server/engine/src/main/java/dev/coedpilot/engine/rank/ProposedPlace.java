package dev.coedpilot.engine.rank;

import dev.coedpilot.engine.fitted.Features;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.text.Place;
import java.util.Optional;

/**
 * A place for the ranker to judge.
 *
 * @param cause the edit that its most promising line is tied to; empty for the description
 * @param screened its chance by the screen alone
 */
public record ProposedPlace(Place place, Optional<Edit> cause, double screened, Features features) {}
