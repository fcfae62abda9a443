package dev.coedpilot.server.session.flags;

import dev.coedpilot.engine.follow.FollowUp;
import dev.coedpilot.engine.follow.idioms.Repetition;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.workspace.Snapshot;
import dev.coedpilot.server.report.MatchIndex;
import dev.coedpilot.server.session.documents.Document;
import java.util.List;
import java.util.stream.Stream;

/**
 * A rewrite that the user has made several times, with the files in which its matches were found.
 *
 * @param summary safe to show
 */
public record RepeatedChange(String id, String summary, Repetition repetition, Snapshot files) {
    public static MatchIndex index(List<RepeatedChange> changes) {
        MatchIndex ids = new MatchIndex();
        changes.forEach(change -> ids.add(change.id, change.repetition));
        return ids;
    }

    public List<Place> matches() {
        return repetition.matches().stream().map(FollowUp::place).toList();
    }

    /** Whether some lines of a document hold one of its examples or matches, as it was found. */
    public boolean isOn(LineRange lines, Document document, CurrentFiles now) {
        return Stream.concat(
                        repetition.examples().stream().map(edit -> new Place(edit.path(), edit.range())),
                        matches().stream())
                .filter(place -> place.path().equals(document.path()))
                .flatMap(place -> now.find(new Anchor(place, files.text(place.path()))).stream())
                .anyMatch(found -> found.range().isOn(lines));
    }
}
