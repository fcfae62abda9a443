package dev.coedpilot.server.session.flags;

import dev.coedpilot.engine.text.Place;
import java.util.List;
import java.util.Optional;

/**
 * A known change with the places that it has left to do, less the dismissed ones.
 *
 * @param summary safe to show
 * @param origin where the user made it
 * @param declaration the same, unless its file is gone
 * @param needs the new parameters for which a call has no value
 * @param fix all of its safe texts
 * @param fileRename the one of its places that only a new file name mends
 */
public record UnfinishedChange(
        String id,
        String summary,
        Place origin,
        Optional<Anchor> declaration,
        List<String> needs,
        List<Flag> places,
        AnchoredFix fix,
        Optional<FileRename> fileRename) {

    public record FileRename(Flag place, String newPath) {}

    public long fixedPlaces() {
        return places.stream().filter(place -> !place.isUnresolved()).count();
    }
}
