package dev.coedpilot.bench.git;

import dev.coedpilot.engine.history.History;
import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A commit partly redone: the project and history so far, and the hunks still to come at their present places. */
public record Progress(Snapshot snapshot, History history, List<Target> pending) {
    /** With the first hunk done, and then the unrelated ones. */
    public static Progress start(Commit commit) {
        List<Target> order = new ArrayList<>(commit.targets());
        order.addAll(1, commit.unrelated());
        return withFirstDone(
                commit.project().get(), order, 1 + commit.unrelated().size());
    }

    /** With every hunk done but one, and the unrelated ones last. */
    public static Progress allBut(Commit commit, Target hidden) {
        List<Target> order = new ArrayList<>(commit.targets());
        order.remove(hidden);
        order.addAll(commit.unrelated());
        order.add(hidden);
        return withFirstDone(commit.project().get(), order, order.size() - 1);
    }

    private static Progress withFirstDone(Snapshot before, List<Target> order, int count) {
        Progress progress = new Progress(before, History.EMPTY, order);
        for (int done = 0; done < count; done++) {
            progress = progress.after(progress.pending.get(0));
        }
        return progress;
    }

    public Progress after(Target done) {
        String path = done.place().path();
        Text changed = snapshot.text(path).replace(done.place().range(), done.lines());
        Map<String, Text> files = new HashMap<>(snapshot.files());
        files.put(path, changed);
        List<Target> rest = pending.stream()
                .filter(target -> !target.equals(done))
                .map(target -> target.after(done))
                .toList();
        return new Progress(new Snapshot(files), history.with(path, snapshot.text(path), changed), rest);
    }

    public Moment moment(String description) {
        return new Moment(snapshot, history.edits(), description);
    }

    public Optional<Target> hitBy(Place place) {
        return pending.stream().filter(target -> target.isHitBy(place)).findFirst();
    }

    /** Whether new lines for a place give the same file as a pending hunk does. */
    public boolean isExact(Place place, List<String> lines) {
        Text text = snapshot.text(place.path());
        return hitBy(place)
                .filter(target -> text.replace(place.range(), lines)
                        .equals(text.replace(target.place().range(), target.lines())))
                .isPresent();
    }
}
