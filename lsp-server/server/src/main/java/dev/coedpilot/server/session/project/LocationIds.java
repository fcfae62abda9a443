package dev.coedpilot.server.session.project;

import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Gives a place the same id each time that it is ranked, even after edits elsewhere have moved it, and remembers the places that were dismissed. */
final class LocationIds {
    private static final int REMEMBERED_PLACES = 1024;

    /** Least recently ranked first. All places of one file are in the same text. */
    private final Map<String, Known> known = new LinkedHashMap<>();

    private final Set<String> dismissed = new HashSet<>();
    private long count;

    private record Known(Place place, Text text) {}

    /** A place that has grown or shrunk by some lines is still the same place. */
    String idOf(Place place, Text text) {
        moveTo(place.path(), text);
        String id = known.entrySet().stream()
                .filter(entry -> entry.getValue().place().kind() == place.kind()
                        && entry.getValue().place().collidesWith(place))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElseGet(this::newId);
        known.remove(id);
        known.put(id, new Known(place, text));
        if (known.size() > REMEMBERED_PLACES) {
            known.keySet().stream()
                    .filter(old -> !dismissed.contains(old))
                    .findFirst()
                    .ifPresent(known::remove);
        }
        return id;
    }

    void dismiss(String id) {
        if (known.containsKey(id)) {
            dismissed.add(id);
        }
    }

    /** Where the dismissed places are now. One whose lines have changed is a new place, and is left out for good. */
    List<Place> dismissedIn(Snapshot snapshot) {
        dismissedPlaces()
                .map(Place::path)
                .distinct()
                .toList()
                .forEach(path -> moveTo(path, snapshot.find(path).orElse(Text.EMPTY)));
        dismissed.retainAll(known.keySet());
        return dismissedPlaces().toList();
    }

    private Stream<Place> dismissedPlaces() {
        return dismissed.stream().map(known::get).filter(Objects::nonNull).map(Known::place);
    }

    private String newId() {
        count++;
        return "L" + count;
    }

    private void moveTo(String path, Text text) {
        List<Map.Entry<String, Known>> outdated = known.entrySet().stream()
                .filter(entry -> entry.getValue().place().path().equals(path)
                        && !entry.getValue().text().equals(text))
                .toList();
        if (!outdated.isEmpty()) {
            Diff diff = Diff.between(outdated.get(0).getValue().text(), text);
            outdated.forEach(entry -> diff.follow(entry.getValue().place().range())
                    .ifPresentOrElse(
                            range -> entry.setValue(new Known(new Place(path, range), text)),
                            () -> known.remove(entry.getKey())));
        }
    }
}
