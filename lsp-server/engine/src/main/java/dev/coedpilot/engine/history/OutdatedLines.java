package dev.coedpilot.engine.history;

import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the lines that the user wrote, and that a later edit of theirs has left behind. */
final class OutdatedLines {
    /** An edit that takes out more names is a rewrite rather than a rename. */
    private static final int MAX_RENAMED = 2;

    private static final Pattern NAME = Pattern.compile("[\\p{L}_]\\w*", Pattern.UNICODE_CHARACTER_CLASS);

    private OutdatedLines() {}

    /**
     * Lines with a name that the later edit replaced, or with a new use of a function whose declaration it changed. An
     * old use does not count, as the user may have changed the call first.
     */
    static List<Place> by(EditHunk later, List<EditHunk> written) {
        Set<String> old = names(later.change().before());
        Set<String> now = names(later.change().after());
        List<String> gone = old.stream().filter(name -> !now.contains(name)).toList();
        List<String> renamed = gone.size() <= MAX_RENAMED && !old.containsAll(now) ? gone : List.of();
        List<String> redeclared = old.stream()
                .filter(name -> later.change().before().stream().anyMatch(line -> Layout.isDeclarationOf(name, line)))
                .toList();
        if (renamed.isEmpty() && redeclared.isEmpty()) {
            return List.of();
        }
        List<Place> lines = new ArrayList<>();
        for (EditHunk entry : written) {
            Set<String> wanted = new HashSet<>(redeclared);
            wanted.removeAll(names(entry.change().before()));
            wanted.addAll(renamed);
            for (int line = entry.range().start(); line < entry.range().end(); line++) {
                Place place = new Place(entry.change().path(), new LineRange(line, line + 1));
                String text = entry.change().after().get(line - entry.range().start());
                if (wanted.stream()
                                .anyMatch(name -> text.contains(name)
                                        && names(List.of(text)).contains(name))
                        && !place.collidesWith(later.place())) {
                    lines.add(place);
                }
            }
        }
        return lines;
    }

    private static Set<String> names(List<String> lines) {
        return lines.stream()
                .flatMap(line -> NAME.matcher(line).results())
                .map(MatchResult::group)
                .collect(Collectors.toSet());
    }
}
