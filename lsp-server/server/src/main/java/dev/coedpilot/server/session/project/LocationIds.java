package dev.coedpilot.server.session.project;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives a place the same id each time that it is found, even after edits elsewhere have moved it, and remembers the places
 * that were dismissed. An id lasts until its lines change, so there are never more than the project has lines.
 */
final class LocationIds {
    private final Map<String, FileIds> byPath = new HashMap<>();
    private final Map<String, String> pathsById = new HashMap<>();
    private final Set<String> dismissed = new HashSet<>();
    private long count;

    /** Places of different sorts can share their lines. */
    private enum Sort {
        GUESSED,
        FIXED,
        UNRESOLVED
    }

    private record Key(LineRange range, Sort sort) {}

    /** @param ids with the lines of the text, least recently found first */
    private record FileIds(Text text, Map<Key, String> ids) {}

    /** A guess that has grown or shrunk by some lines is still the same place. */
    String idOf(Place place, Text text) {
        Map<Key, String> ids = movedTo(place.path(), text);
        LineRange range = place.range();
        String id = ids.keySet().stream()
                .filter(key -> key.sort() == Sort.GUESSED
                        && key.range().isEmpty() == range.isEmpty()
                        && key.range().collidesWith(range))
                .min(Comparator.comparing(key -> !key.range().equals(range)))
                .map(ids::remove)
                .orElseGet(() -> newId(place.path()));
        ids.put(new Key(range, Sort.GUESSED), id);
        return id;
    }

    String idOfKnown(Place place, boolean hasFix, Text text) {
        return movedTo(place.path(), text)
                .computeIfAbsent(
                        new Key(place.range(), hasFix ? Sort.FIXED : Sort.UNRESOLVED), key -> newId(place.path()));
    }

    void dismiss(String id) {
        if (pathsById.containsKey(id)) {
            dismissed.add(id);
        }
    }

    /** Where the dismissed places are now. One whose lines have changed is a new place, and is left out for good. */
    List<Place> dismissedIn(Snapshot snapshot) {
        List<Place> places = new ArrayList<>();
        for (String path : dismissed.stream()
                .map(id -> requireNonNull(pathsById.get(id)))
                .distinct()
                .toList()) {
            movedTo(path, snapshot.find(path).orElse(Text.EMPTY)).forEach((key, id) -> {
                if (dismissed.contains(id)) {
                    places.add(new Place(path, key.range()));
                }
            });
        }
        return places;
    }

    private String newId(String path) {
        count++;
        String id = "L" + count;
        pathsById.put(id, path);
        return id;
    }

    private Map<Key, String> movedTo(String path, Text text) {
        FileIds old = byPath.getOrDefault(path, new FileIds(text, new LinkedHashMap<>()));
        Map<Key, String> ids = old.text().equals(text) ? old.ids() : moved(old, text);
        // An equal text is kept too, as the next comparison then ends at once.
        byPath.put(path, new FileIds(text, ids));
        return ids;
    }

    private Map<Key, String> moved(FileIds old, Text text) {
        Diff diff = Diff.between(old.text(), text);
        Map<Key, String> ids = new LinkedHashMap<>();
        old.ids()
                .forEach((key, id) -> diff.follow(key.range())
                        .ifPresentOrElse(range -> ids.put(new Key(range, key.sort()), id), () -> {
                            pathsById.remove(id);
                            dismissed.remove(id);
                        }));
        return ids;
    }
}
