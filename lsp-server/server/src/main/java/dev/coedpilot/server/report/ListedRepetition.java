package dev.coedpilot.server.report;

import dev.coedpilot.engine.follow.FollowUp;
import dev.coedpilot.engine.follow.idioms.Repetition;
import dev.coedpilot.engine.text.Place;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A repeated change, with an id that is the same in every run on the same files. */
public record ListedRepetition(String id, Repetition repetition) {
    public static List<ListedRepetition> of(List<Repetition> all) {
        return IntStream.range(0, all.size())
                .mapToObj(index -> new ListedRepetition("R" + (index + 1), all.get(index)))
                .toList();
    }

    public List<Place> matches() {
        return repetition.matches().stream().map(FollowUp::place).toList();
    }

    boolean has(ListedPlace guess) {
        return guess.changeId().equals(Optional.of(id));
    }
}
