package dev.coedpilot.server.report;

import dev.coedpilot.engine.follow.idioms.Repetition;
import dev.coedpilot.engine.text.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Tells which repeated change a guess belongs to. */
public final class MatchIndex {
    private final Map<String, List<Match>> byPath = new HashMap<>();

    private record Match(Place place, String changeId) {}

    public void add(String changeId, Repetition repetition) {
        repetition
                .matches()
                .forEach(match -> byPath.computeIfAbsent(match.place().path(), unused -> new ArrayList<>())
                        .add(new Match(match.place(), changeId)));
    }

    /** The id of the first that has a match there. */
    public Optional<String> changeAt(Place place) {
        return byPath.getOrDefault(place.path(), List.of()).stream()
                .filter(match -> match.place().isSameAs(place))
                .map(Match::changeId)
                .findFirst();
    }
}
