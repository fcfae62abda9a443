package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.text.LineRange;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The current flags. Rounds set them; keystrokes move or remove them at once. */
final class Flags {
    private final Documents documents;
    private final Diagnostics diagnostics;
    private final Map<String, Flag> byId = new LinkedHashMap<>();

    /** Those that a round took back last. A list of fixes that shows one may still be open. */
    private List<Flag> withdrawn = List.of();

    Flags(Documents documents, Diagnostics diagnostics) {
        this.documents = documents;
        this.diagnostics = diagnostics;
    }

    synchronized void put(Flag flag) {
        View view = new View(documents);
        view.find(flag).ifPresent(lines -> {
            byId.values()
                    .removeIf(old -> old.path().equals(flag.path())
                            && view.find(old.anchor())
                                    .filter(other -> other.range().collidesWith(lines.range()))
                                    .isPresent());
            byId.put(flag.id(), flag);
            show(Set.of(flag.path()), view);
        });
    }

    synchronized void remove(String id) {
        Optional.ofNullable(byId.remove(id)).ifPresent(flag -> show(Set.of(flag.path()), new View(documents)));
    }

    synchronized void retain(Set<String> ids) {
        Set<String> paths = paths(flag -> true);
        List<Flag> going =
                byId.values().stream().filter(flag -> !ids.contains(flag.id())).toList();
        withdrawn = going.isEmpty() ? withdrawn : going;
        byId.keySet().retainAll(ids);
        show(paths, new View(documents));
    }

    synchronized void clear() {
        retain(Set.of());
        withdrawn = List.of();
    }

    /** After a change to a file: its flags move, and those that it has made stale go. */
    synchronized void follow(String path) {
        View view = new View(documents);
        show(
                paths(flag -> flag.path().equals(path)
                        || flag.cause()
                                .filter(cause -> cause.path().equals(path)
                                        && view.find(cause).isEmpty())
                                .isPresent()),
                view);
    }

    synchronized void followAll() {
        show(paths(flag -> true), new View(documents));
    }

    synchronized List<Flag> all() {
        return List.copyOf(byId.values());
    }

    synchronized List<Flag> withdrawn() {
        return withdrawn;
    }

    /** Those on some lines of a document, or for an insertion next to them. */
    List<Flag> on(LineRange lines, Document document) {
        View view = new View(documents).through(document);
        return all().stream()
                .filter(flag -> flag.path().equals(document.path())
                        && view.find(flag)
                                .filter(now -> Positions.isOn(now.range(), lines))
                                .isPresent())
                .toList();
    }

    private Set<String> paths(Predicate<Flag> wanted) {
        return byId.values().stream().filter(wanted).map(Flag::path).collect(Collectors.toCollection(TreeSet::new));
    }

    private void show(Set<String> paths, View view) {
        byId.values()
                .removeIf(flag -> paths.contains(flag.path()) && view.find(flag).isEmpty());
        for (String path : paths) {
            diagnostics.show(
                    path,
                    byId.values().stream()
                            .filter(flag -> flag.path().equals(path))
                            .toList(),
                    view);
        }
    }
}
