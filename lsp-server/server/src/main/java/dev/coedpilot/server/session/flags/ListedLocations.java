package dev.coedpilot.server.session.flags;

import java.util.List;
import java.util.Optional;

/** The locations of the latest list, which a caret or an id can stand for. */
public final class ListedLocations {
    private volatile List<Listed> listed = List.of();

    /** @param changeId empty for a guess */
    public record Listed(String id, double confidence, String reason, Anchor anchor, Optional<String> changeId) {
        public static Listed of(Flag flag) {
            return new Listed(flag.id(), flag.confidence(), flag.reason(), flag.anchor(), flag.changeId());
        }
    }

    public List<Listed> all() {
        return listed;
    }

    public void set(List<Listed> locations) {
        listed = locations;
    }

    public void remove(String id) {
        listed = listed.stream().filter(location -> !location.id().equals(id)).toList();
    }

    public void clear() {
        listed = List.of();
    }
}
