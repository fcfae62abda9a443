package dev.coedpilot.engine.coordinate;

import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.history.FileChange;
import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.review.llm.Example;
import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.LineRange;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The review comments behind offered fixes. Once such a fix is a prior edit, its comment describes the work. */
final class Purposes {
    private static final int MAX_OFFERED = 32;

    /** Latest last. */
    private final Set<Purpose> offered = new LinkedHashSet<>();

    /** Latest first. */
    private final Deque<Purpose> accepted = new ArrayDeque<>();

    private final List<Example> untaken = new ArrayList<>();

    private record Purpose(FileChange fix, String comment) {
        /** Whether the fix is in, and is still among the edits that are followed up. */
        boolean livesIn(Moment moment) {
            return moment.snapshot()
                    .find(fix.path())
                    .filter(now -> {
                        List<LineRange> edited = moment.recentEdits().stream()
                                .filter(edit -> edit.path().equals(fix.path()))
                                .map(Edit::range)
                                .toList();
                        if (edited.isEmpty() || !fix.isMadeIn(now)) {
                            return false;
                        }
                        LineRange changed = Diff.between(fix.after(), now)
                                .shifted(Diff.between(fix.before(), fix.after())
                                        .hunks()
                                        .get(0)
                                        .after());
                        return edited.stream().anyMatch(range -> range.distanceTo(changed) == 0);
                    })
                    .isPresent();
        }
    }

    void add(FileChange fix, String comment) {
        Purpose purpose = new Purpose(fix, comment);
        offered.remove(purpose);
        offered.add(purpose);
        if (offered.size() > MAX_OFFERED) {
            offered.remove(offered.iterator().next());
        }
    }

    /** The comment of the fix that was accepted last, of those that live. */
    Optional<String> of(Moment moment) {
        accepted.removeIf(purpose -> !purpose.livesIn(moment));
        for (Purpose purpose : List.copyOf(offered)) {
            if (purpose.livesIn(moment)) {
                offered.remove(purpose);
                accepted.addFirst(purpose);
                untaken.add(Example.of(
                        purpose.comment(), purpose.fix().before(), purpose.fix().after()));
            }
        }
        return accepted.stream().findFirst().map(Purpose::comment);
    }

    void forgetAccepted() {
        accepted.clear();
    }

    List<Example> takeAccepted() {
        List<Example> taken = List.copyOf(untaken);
        untaken.clear();
        return taken;
    }
}
