package dev.coedpilot.engine.coordinate;

import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.history.History;
import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Follows an editor's files and tells the user's edits from other changes. Typing is an edit. Text that arrives from
 * the disk or with a newly opened file is not, unless it is exactly what one of the offered fixes makes: editors apply
 * fixes to files that they have not opened in both of these ways. For use by one thread at a time.
 */
public final class Coordinator {
    private final Map<String, Text> buffers = new HashMap<>();
    private final Map<String, Offers> offers = new HashMap<>();
    private Snapshot disk = Snapshot.EMPTY;
    private History history = History.EMPTY;

    private record Fix(LineRange range, List<String> lines) {}

    private record Offers(Text base, Set<Fix> fixes) {}

    public void opened(String path, Text text) {
        noticeAcceptedFix(path, text);
        buffers.put(path, text);
    }

    public void typed(String path, Text text) {
        Text before = buffers.put(path, text);
        offers.remove(path);
        if (before != null) {
            history = history.with(path, before, text);
        }
    }

    public void closed(String path) {
        buffers.remove(path);
    }

    public void scanned(Snapshot files) {
        disk = files;
        for (String path : List.copyOf(offers.keySet())) {
            if (!buffers.containsKey(path)) {
                files.find(path).ifPresentOrElse(text -> noticeAcceptedFix(path, text), () -> offers.remove(path));
            }
        }
    }

    /** Notes that the editor was given options for a place in this text of its file. */
    public void offered(Place place, Text text, List<Option> options) {
        noticeAcceptedFix(place.path(), text);
        Offers known = offers.computeIfAbsent(place.path(), path -> new Offers(text, new HashSet<>()));
        options.forEach(option -> known.fixes().add(new Fix(place.range(), option.lines())));
    }

    /** The files and edits as they are now. Open buffers win over the disk. */
    public Moment moment(String description) {
        Map<String, Text> files = new HashMap<>(disk.files());
        files.putAll(buffers);
        Snapshot snapshot = new Snapshot(files);
        history = history.validIn(snapshot);
        return new Moment(snapshot, history.edits(), description);
    }

    private void noticeAcceptedFix(String path, Text text) {
        Offers known = offers.get(path);
        if (known != null && !known.base().equals(text)) {
            offers.remove(path);
            if (known.fixes().stream()
                    .anyMatch(fix ->
                            known.base().replace(fix.range(), fix.lines()).equals(text))) {
                history = history.with(path, known.base(), text);
            }
        }
    }
}
