package dev.coedpilot.protocol;

import java.util.List;

/**
 * A location where it is now.
 *
 * @param previews of its fixes, best first; none unless it is flagged
 * @param goesWith the ids of the other flags that have its cause or change the same names
 * @param isComment whether it is a review comment
 */
public record StandingLocation(
        EditLocation location, List<FixPreview> previews, List<String> goesWith, boolean isComment) {
    public StandingLocation(EditLocation location, List<FixPreview> previews, List<String> goesWith) {
        this(location, previews, goesWith, /* isComment= */ false);
    }
}
