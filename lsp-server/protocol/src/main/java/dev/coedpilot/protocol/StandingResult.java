package dev.coedpilot.protocol;

import java.util.List;

/** Best first. */
public record StandingResult(List<StandingLocation> locations) {}
