package dev.coedpilot.bench.finish.cases;

import dev.coedpilot.bench.finish.check.Line;
import dev.coedpilot.engine.text.Place;

/** @param extent the lines on which a flag counts for it */
public record BrokenPlace(Line line, Place extent, String message) {}
