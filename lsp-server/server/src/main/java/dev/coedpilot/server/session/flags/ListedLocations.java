package dev.coedpilot.server.session.flags;

import java.util.List;
import java.util.Optional;

/** The locations of the latest list, which a caret or an id can stand for. */
public final class ListedLocations {
    private volatile List<Listed> listed = List.of();

    /** @param changeId as a {@link Flag} has it */
    public record Listed(
            String id, double confidence, String reason, Anchor anchor, boolean isKnown, Optional<String> changeId) {
        public static Listed of(Flag flag) {
            return new Listed(
                    flag.id(), flag.confidence(), flag.reason(), flag.anchor(), flag.isKnown(), flag.changeId());
        }

        private Listed atMost(double most) {
            return new Listed(id, Math.min(confidence, most), reason, anchor, isKnown, changeId);
        }
    }

    public List<Listed> all() {
        return listed;
    }

    public synchronized void set(List<Listed> locations) {
        listed = locations;
    }

    /** So that a guess which has faded since does not show its old confidence. */
    public synchronized void lower(String id, double confidence) {
        listed = listed.stream()
                .map(location -> location.id().equals(id) ? location.atMost(confidence) : location)
                .toList();
    }

    public synchronized void remove(String id) {
        listed = listed.stream().filter(location -> !location.id().equals(id)).toList();
    }

    public synchronized void clear() {
        listed = List.of();
    }
}
