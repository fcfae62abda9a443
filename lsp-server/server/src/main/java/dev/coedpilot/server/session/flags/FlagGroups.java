package dev.coedpilot.server.session.flags;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Which flags go with each other, found without comparing each with each. */
public final class FlagGroups {
    private final Map<Object, List<Flag>> byTie = new HashMap<>();
    private final Map<String, Integer> order = new HashMap<>();

    public FlagGroups(List<Flag> flags) {
        for (Flag flag : flags) {
            order.put(flag.id(), order.size());
            flag.ties()
                    .forEach(tie -> byTie.computeIfAbsent(tie, unused -> new ArrayList<>())
                            .add(flag));
        }
    }

    /** Those that go with one of the flags, itself among them if anything ties it, in the order of all. */
    public List<Flag> with(Flag flag) {
        Map<Integer, Flag> found = new TreeMap<>();
        groupsOf(flag).flatMap(List::stream).forEach(other -> found.put(requireNonNull(order.get(other.id())), other));
        return List.copyOf(found.values());
    }

    /** The size of its largest group. */
    public int sizeOf(Flag flag) {
        return groupsOf(flag).mapToInt(List::size).max().orElse(0);
    }

    private Stream<List<Flag>> groupsOf(Flag flag) {
        return flag.ties().stream().map(tie -> byTie.getOrDefault(tie, List.of()));
    }
}
