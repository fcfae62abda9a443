package dev.coedpilot.bench.dependency;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What an extractor printed for one project, and the labels that follow from it. */
final class References {
    enum Label {
        NO(0),
        YES(1),
        UNKNOWN(-1);

        final int code;

        Label(int code) {
            this.code = code;
        }
    }

    /** A declaration refers to itself. */
    record Reference(Line use, String name, Line declaration) {}

    private final List<Reference> resolved = new ArrayList<>();
    private final Set<String> analysedPaths = new HashSet<>();
    private final Map<Line, Set<Line>> targets = new HashMap<>();
    private final Map<Line, Set<String>> declaredNames = new HashMap<>();
    private final Map<Line, Set<String>> unresolvedNames = new HashMap<>();

    References(List<String> rows) {
        for (String row : rows) {
            String[] cells = row.split("\t", -1);
            if (cells.length != 3) {
                throw new IllegalArgumentException("not a row of references: " + row);
            }
            Line use = Line.parse(cells[0]);
            analysedPaths.add(use.path());
            if (cells[2].equals("?")) {
                put(unresolvedNames, use, cells[1]);
            } else if (!cells[2].equals("-")) {
                Line declaration = Line.parse(cells[2]);
                resolved.add(new Reference(use, cells[1], declaration));
                put(targets, use, declaration);
                put(declaredNames, declaration, cells[1]);
            }
        }
    }

    List<Reference> resolved() {
        return resolved;
    }

    /** Of other files, only the declarations that these use are known. */
    boolean isAnalysed(String path) {
        return analysedPaths.contains(path);
    }

    /** Whether the lines of {@code user} use something that those of {@code provider} declare. Both must be analysed. */
    Label depends(List<Line> user, List<Line> provider) {
        if (!Collections.disjoint(union(targets, user), provider)) {
            return Label.YES;
        }
        boolean couldDepend = !Collections.disjoint(union(unresolvedNames, user), union(declaredNames, provider));
        return couldDepend ? Label.UNKNOWN : Label.NO;
    }

    private static <T> void put(Map<Line, Set<T>> byLine, Line line, T value) {
        byLine.computeIfAbsent(line, added -> new HashSet<>()).add(value);
    }

    private static <T> Set<T> union(Map<Line, Set<T>> byLine, List<Line> lines) {
        return lines.stream()
                .flatMap(line -> byLine.getOrDefault(line, Set.of()).stream())
                .collect(Collectors.toSet());
    }
}
