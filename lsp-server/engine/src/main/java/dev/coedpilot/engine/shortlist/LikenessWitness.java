package dev.coedpilot.engine.shortlist;

import dev.coedpilot.engine.dependency.Fingerprint;
import dev.coedpilot.engine.fitted.Evidence;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.Text;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** How much a line and its neighbours are written like the edits' lines and theirs. */
final class LikenessWitness implements Witness {
    private static final int MAX_EDITS = 12;
    private static final int MAX_LINES = 15;
    private static final double ALIKE = 0.5;

    private final Traces traces;
    private final List<Profile> profiles;
    private final Map<String, Fingerprint> fingerprints = new HashMap<>();

    /** @param heading of the function or class around the edit, if there is one */
    private record Profile(
            Edit edit,
            List<Fingerprint> before,
            List<Fingerprint> after,
            Fingerprint above,
            Fingerprint below,
            Fingerprint heading) {}

    LikenessWitness(Traces traces) {
        this.traces = traces;
        profiles = traces.moment().recentEdits().stream()
                .limit(MAX_EDITS)
                .map(edit -> {
                    Change change = edit.change();
                    return new Profile(
                            edit,
                            fingerprints(change.before()),
                            fingerprints(change.after()),
                            Fingerprint.of(change.above().get(change.above().size() - 1)),
                            Fingerprint.of(change.below().stream().findFirst().orElse("")),
                            Fingerprint.of(traces.moment().heading(edit).orElse("")));
                })
                .toList();
    }

    private static List<Fingerprint> fingerprints(List<String> lines) {
        return lines.stream().limit(MAX_LINES).map(Fingerprint::of).toList();
    }

    @Override
    public void describe(Spot spot, Evidence evidence) {
        Fingerprint line = at(spot);
        Fingerprint above = at(spot.movedBy(-1));
        Fingerprint below = at(spot.movedBy(1));
        Optional<Profile> closest =
                profiles.stream().max(Comparator.comparingDouble(profile -> best(line, profile.before())));
        Text text = traces.text(spot.path());
        Fingerprint heading = fingerprint(Layout.heading(text, spot.line(), Layout.depth(traces.line(spot)))
                .map(text::line)
                .orElse(""));
        evidence.about("like")
                .add("oldLine", most(profile -> best(line, profile.before())))
                .add("newLine", most(profile -> best(line, profile.after())))
                .add("oldLineAbove", most(profile -> best(above, profile.before())))
                .add("oldLineBelow", most(profile -> best(below, profile.before())))
                .add("newLineBelow", most(profile -> best(below, profile.after())))
                .add(
                        "oldLines",
                        profiles.stream()
                                .filter(profile -> best(line, profile.before()) > ALIKE)
                                .count())
                .add(
                        "oldContext",
                        closest.map(profile -> above.likeness(profile.above()) + below.likeness(profile.below()))
                                .orElse(Double.NaN))
                .add(
                        "ageOfOldLine",
                        closest.map(profile -> profile.edit().age()).orElse(-1))
                .add("aboveInsertion", most(profile -> profile.before().isEmpty() ? line.likeness(profile.above()) : 0))
                .add(
                        "belowInsertion",
                        most(profile -> profile.before().isEmpty() ? below.likeness(profile.below()) : 0))
                .add("heading", most(profile -> heading.likeness(profile.heading())))
                .add("segment", traces.similarity().ofLine(spot.path(), spot.line()));
    }

    private double most(ToDoubleFunction<Profile> measure) {
        double most = 0;
        for (Profile profile : profiles) {
            most = Math.max(most, measure.applyAsDouble(profile));
        }
        return most;
    }

    private static double best(Fingerprint line, List<Fingerprint> others) {
        double best = 0;
        for (Fingerprint other : others) {
            best = Math.max(best, line.likeness(other));
        }
        return best;
    }

    private Fingerprint at(Spot spot) {
        return fingerprint(traces.line(spot));
    }

    private Fingerprint fingerprint(String line) {
        return fingerprints.computeIfAbsent(line, Fingerprint::of);
    }
}
