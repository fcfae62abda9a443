package dev.coedpilot.bench;

import dev.coedpilot.bench.Commit.Target;
import dev.coedpilot.engine.history.History;
import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.locate.Place;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A commit partly redone: the project and history so far, and the hunks still to come at their present places. */
record Progress(Snapshot snapshot, History history, List<Target> pending) {
    /** With the first hunk done. */
    static Progress start(Commit commit) {
        return new Progress(commit.before(), History.EMPTY, commit.targets())
                .after(commit.targets().get(0));
    }

    Progress after(Target done) {
        String path = done.place().path();
        LineRange range = done.place().range();
        Text changed = snapshot.text(path).replace(range, done.lines());
        Map<String, Text> files = new HashMap<>(snapshot.files());
        files.put(path, changed);
        List<Target> rest = pending.stream()
                .filter(target -> !target.equals(done))
                .map(target -> target.place().path().equals(path)
                                && target.place().range().start() >= range.end()
                        ? new Target(
                                new Place(
                                        path,
                                        target.place()
                                                .range()
                                                .movedBy(done.lines().size() - range.size())),
                                target.lines())
                        : target)
                .toList();
        return new Progress(new Snapshot(files), history.with(path, snapshot.text(path), changed), rest);
    }

    Moment moment(String description) {
        return new Moment(snapshot, history.edits(), description);
    }

    /** The pending hunk that a place points to: they overlap by more than half, or are insertions within a line. */
    Optional<Target> hitBy(Place place) {
        return pending.stream().filter(target -> hits(place, target.place())).findFirst();
    }

    private static boolean hits(Place place, Place target) {
        if (!place.path().equals(target.path()) || place.kind() != target.kind()) {
            return false;
        }
        LineRange one = place.range();
        LineRange other = target.range();
        int shared = Math.min(one.end(), other.end()) - Math.max(one.start(), other.start());
        return one.isEmpty() ? one.distanceTo(other) <= 1 : 2.0 * shared / (one.size() + other.size()) > 0.5;
    }
}
