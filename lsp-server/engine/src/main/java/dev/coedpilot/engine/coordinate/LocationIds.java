package dev.coedpilot.engine.coordinate;

import dev.coedpilot.engine.locate.Place;
import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gives a place the same id each time that it is ranked, even after edits elsewhere have moved it. */
public final class LocationIds {
    private static final int REMEMBERED_PLACES = 1024;

    /** Least recently ranked first. All places of one file are in the same text. */
    private final Map<String, Known> known = new LinkedHashMap<>();

    private long count;

    private record Known(Place place, Text text) {}

    /** A place that has grown or shrunk by some lines is still the same place. */
    public String idOf(Place place, Text text) {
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
            known.remove(known.keySet().iterator().next());
        }
        return id;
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
