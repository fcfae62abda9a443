package dev.coedpilot.engine.shortlist;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.fitted.Evidence;
import dev.coedpilot.engine.index.NameIndex.Occurrences;
import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.index.Term;
import dev.coedpilot.engine.shortlist.Clue.Role;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The names that a line shares with the edits, by what the edits did with them. */
final class NameWitness implements Witness {
    private static final int NEAR_LINES = 4;

    private final Traces traces;

    /** By role and name, the leads that have it. */
    private final Map<Role, Map<String, List<Lead>>> roles = new EnumMap<>(Role.class);

    private final double bestScore;

    NameWitness(Traces traces) {
        this.traces = traces;
        Stream.of(Role.values()).forEach(role -> roles.put(role, new HashMap<>()));
        for (Lead lead : traces.leads()) {
            lead.clues().stream()
                    .filter(clue -> clue.term().kind() == Term.Kind.NAME)
                    .forEach(clue -> names(clue.role())
                            .computeIfAbsent(clue.term().text(), name -> new ArrayList<>())
                            .add(lead));
        }
        bestScore = traces.clues().paths().stream()
                .mapToDouble(traces.clues()::best)
                .max()
                .orElse(0);
    }

    private Map<String, List<Lead>> names(Role role) {
        return requireNonNull(roles.get(role));
    }

    @Override
    public void describe(Spot spot, Evidence evidence) {
        ClueScores clues = traces.clues();
        double near = 0;
        for (int offset = -NEAR_LINES; offset <= NEAR_LINES; offset++) {
            near += offset == 0 ? 0 : clues.of(spot.movedBy(offset));
        }
        evidence.about("clues")
                .add("score", clues.of(spot))
                .add("above", clues.of(spot.movedBy(-1)))
                .add("below", clues.of(spot.movedBy(1)))
                .add("near", near)
                .add("shareOfFileBest", clues.of(spot) / clues.best(spot.path()))
                .add("shareOfBest", clues.of(spot) / bestScore);
        Set<String> names = Names.in(List.of(traces.line(spot)));
        for (Role role : Role.values()) {
            describe(role, names, spot.path(), evidence);
        }
    }

    /** Most measures are of the rarest name in this role. */
    private void describe(Role role, Set<String> onLine, String path, Evidence evidence) {
        List<String> shared = onLine.stream().filter(names(role)::containsKey).toList();
        Optional<String> rarest = shared.stream()
                .max(Comparator.comparingDouble(name -> find(name).rarity()));
        List<Lead> leads = rarest.map(names(role)::get).orElse(List.of());
        evidence.about(role.label())
                .add("names", shared.size())
                .add("edits", leads.size())
                .add("rarity", measure(rarest, name -> find(name).rarity()))
                .add("files", measure(rarest, name -> find(name).linesByPath().size()))
                .add("linesInFile", measure(rarest, name -> linesIn(name, path)));
        if (role == Role.REMOVED || role == Role.ADDED) {
            Role opposite = role == Role.REMOVED ? Role.ADDED : Role.REMOVED;
            evidence.add("moved", rarest.filter(names(opposite)::containsKey).isPresent())
                    .add(
                            "linesInEditedFile",
                            measure(
                                    rarest,
                                    name -> leads.get(0)
                                            .edit()
                                            .map(edit -> linesIn(name, edit.path()))
                                            .orElse(0)));
        }
    }

    private static double measure(Optional<String> name, ToDoubleFunction<String> measure) {
        return name.isPresent() ? measure.applyAsDouble(name.get()) : Double.NaN;
    }

    private int linesIn(String name, String path) {
        int[] lines = find(name).linesByPath().get(path);
        return lines == null ? 0 : lines.length;
    }

    private Occurrences find(String name) {
        return traces.index().apply(Term.name(name));
    }
}
