package dev.coedpilot.server.lsp;

import java.util.List;

/** The locations of the latest list, which a caret or an id can stand for. */
final class Listing {
    private volatile List<Listed> listed = List.of();

    record Listed(String id, double confidence, String reason, Anchor anchor) {
        static Listed of(Flag flag) {
            return new Listed(flag.id(), flag.confidence(), flag.reason(), flag.anchor());
        }
    }

    List<Listed> all() {
        return listed;
    }

    void set(List<Listed> locations) {
        listed = locations;
    }

    void remove(String id) {
        listed = listed.stream().filter(location -> !location.id().equals(id)).toList();
    }

    void clear() {
        listed = List.of();
    }
}
