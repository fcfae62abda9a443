package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.coordinate.Coordinator;
import dev.coedpilot.engine.coordinate.LocationIds;
import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.ProjectFolder;
import dev.coedpilot.engine.workspace.Snapshot;
import dev.coedpilot.engine.workspace.SourceFilter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** The files that the engine may see, on disk and in the editor, and the user's edits to them. */
final class Project {
    private final Roots roots;
    private final List<ProjectFolder> folders;
    private final Coordinator coordinator = new Coordinator();
    private final LocationIds ids = new LocationIds();

    /** For each open file, whether its path lets it in. Finding that out reads the ignore rules, so it is done once. */
    private final Map<String, Boolean> openPaths = new HashMap<>();

    /** Open files that are kept out. Their copies on disk must not stand in for them. */
    private final Set<String> hidden = new HashSet<>();

    Project(Roots roots) {
        this.roots = roots;
        folders = roots.folders().stream().map(ProjectFolder::new).toList();
    }

    void opened(String path, Text text) {
        pass(path, text, coordinator::opened);
    }

    void typed(String path, Text text) {
        pass(path, text, coordinator::typed);
    }

    void closed(String path) {
        openPaths.remove(path);
        hidden.remove(path);
        coordinator.closed(path);
    }

    void offered(Place place, Text text, List<Option> options) {
        coordinator.offered(place, text, options);
    }

    /** Looks at the disk each time, since not all clients report changes there. */
    Moment moment(String description, Cancellation cancellation) {
        Map<String, Text> files = new HashMap<>();
        for (ProjectFolder folder : folders) {
            folder.scan(cancellation)
                    .files()
                    .forEach(
                            (path, text) -> files.put(Roots.pathOf(folder.root().resolve(path)), text));
        }
        files.keySet().removeAll(hidden);
        coordinator.scanned(new Snapshot(files));
        Moment moment = coordinator.moment(description);
        return moment.without(ids.dismissedIn(moment.snapshot()));
    }

    void dismiss(String id) {
        ids.dismiss(id);
    }

    String idOf(Place place, Moment moment) {
        return ids.idOf(place, moment.snapshot().text(place.path()));
    }

    private void pass(String path, Text text, BiConsumer<String, Text> receiver) {
        if (openPaths.computeIfAbsent(path, this::admits) && SourceFilter.admitsText(text)) {
            hidden.remove(path);
            receiver.accept(path, text);
        } else {
            hidden.add(path);
            coordinator.closed(path);
        }
    }

    private boolean admits(String path) {
        return roots.fileInside(path)
                .map(file -> folders.stream().anyMatch(folder -> file.startsWith(folder.root()) && folder.admits(file)))
                .orElseGet(() -> Roots.isEditable(path) && SourceFilter.admitsPath(path));
    }
}
