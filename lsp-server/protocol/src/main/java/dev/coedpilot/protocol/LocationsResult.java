package dev.coedpilot.protocol;

import java.util.List;

/**
 * Best first.
 *
 * @param truncated whether the limit has left some out
 */
public record LocationsResult(List<EditLocation> locations, boolean truncated) {

    public LocationsResult(List<EditLocation> locations) {
        this(locations, /* truncated= */ false);
    }
}
