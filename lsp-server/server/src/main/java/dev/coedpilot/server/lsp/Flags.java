package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.text.LineRange;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The current flags. Rounds set the follow-ups, and keystrokes move or remove them at once. A review comment outlasts
 * the rounds, and is only hidden while its lines differ, so that it comes back with an undo.
 */
final class Flags {
    private static final int MAX_TURNED_DOWN = 1000;

    private final Documents documents;
    private final Diagnostics diagnostics;
    private final Map<String, Flag> followUps = new LinkedHashMap<>();
    private final Map<String, Flag> comments = new LinkedHashMap<>();

    /** Those that a round took back last. A list of fixes that shows one may still be open. */
    private List<Flag> withdrawn = List.of();
    /** The ids of all that rounds have taken back. */
    private final Set<String> turnedDown = new HashSet<>();

    Flags(Documents documents, Diagnostics diagnostics) {
        this.documents = documents;
        this.diagnostics = diagnostics;
    }

    synchronized void put(Flag flag) {
        View view = new View(documents);
        view.find(flag).ifPresent(lines -> {
            followUps.values().removeIf(old -> collide(old, flag, view));
            followUps.put(flag.id(), flag);
            turnedDown.remove(flag.id());
            show(Set.of(flag.path()), view);
        });
    }

    /**
     * For a flag that the model has yet to check. It replaces none that was checked, and stays away from a place
     * that the model has turned down, which would otherwise blink in every round.
     */
    synchronized void putEarly(Flag flag) {
        View view = new View(documents);
        if (!turnedDown.contains(flag.id()) && followUps.values().stream().noneMatch(old -> collide(old, flag, view))) {
            put(flag);
        }
    }

    private static boolean collide(Flag old, Flag flag, View view) {
        return old.path().equals(flag.path())
                && view.find(old.anchor())
                        .flatMap(one ->
                                view.find(flag).filter(other -> one.range().collidesWith(other.range())))
                        .isPresent();
    }

    synchronized void putComment(Flag comment) {
        comments.put(comment.id(), comment);
        show(Set.of(comment.path()), new View(documents));
    }

    synchronized void clearComments() {
        Set<String> paths = paths(Flag::isComment);
        comments.clear();
        show(paths, new View(documents));
    }

    synchronized void remove(String id) {
        Optional.ofNullable(followUps.remove(id))
                .or(() -> Optional.ofNullable(comments.remove(id)))
                .ifPresent(flag -> show(Set.of(flag.path()), new View(documents)));
    }

    synchronized void retain(Set<String> ids) {
        Set<String> paths = paths(flag -> !flag.isComment());
        List<Flag> going = followUps.values().stream()
                .filter(flag -> !ids.contains(flag.id()))
                .toList();
        if (turnedDown.size() > MAX_TURNED_DOWN) {
            turnedDown.clear();
        }
        going.forEach(flag -> turnedDown.add(flag.id()));
        withdrawn = going.isEmpty() ? withdrawn : going;
        followUps.keySet().retainAll(ids);
        show(paths, new View(documents));
    }

    /** The follow-ups. */
    synchronized void clear() {
        retain(Set.of());
        withdrawn = List.of();
        turnedDown.clear();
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

    /** With the hidden comments, which a {@link View} does not find. */
    synchronized List<Flag> all() {
        return Stream.concat(followUps.values().stream(), comments.values().stream())
                .toList();
    }

    synchronized boolean hasFollowUps() {
        return !followUps.isEmpty();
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
        return all().stream().filter(wanted).map(Flag::path).collect(Collectors.toCollection(TreeSet::new));
    }

    private void show(Set<String> paths, View view) {
        followUps
                .values()
                .removeIf(flag -> paths.contains(flag.path()) && view.find(flag).isEmpty());
        for (String path : paths) {
            diagnostics.show(
                    path,
                    all().stream()
                            .filter(flag ->
                                    flag.path().equals(path) && view.find(flag).isPresent())
                            .toList(),
                    view);
        }
    }
}
