package dev.coedpilot.protocol;

import java.util.List;

/**
 * Best first.
 *
 * @param truncated whether some have an empty {@code goesWith} only because it would be too long
 */
public record StandingResult(List<StandingLocation> locations, boolean truncated) {

    public StandingResult(List<StandingLocation> locations) {
        this(locations, /* truncated= */ false);
    }
}
