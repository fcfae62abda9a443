package dev.coedpilot.protocol;

import java.util.List;

/** Best first. */
public record LocationsResult(List<EditLocation> locations) {}
