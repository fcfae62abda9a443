package dev.coedpilot.syntax.java;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.syntax.java.ecj.Inheritance;
import dev.coedpilot.syntax.java.ecj.Symbol;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Searches down the hierarchy. */
final class Subtypes {
    private Subtypes() {}

    /**
     * Some types and all that descend from them.
     *
     * @param typesIn a file's types, with or without its local ones
     */
    static List<Inheritance> of(
            List<Declaration> types, Meanings meanings, Function<String, List<Inheritance>> typesIn) {
        Set<Symbol> roots = types.stream().map(Symbol::of).collect(Collectors.toSet());
        Set<String> names = types.stream().map(Declaration::name).collect(Collectors.toCollection(LinkedHashSet::new));
        Deque<String> open = new ArrayDeque<>(names);
        Set<String> seen = new HashSet<>();
        List<Inheritance> found = new ArrayList<>();
        while (!open.isEmpty()) {
            for (String path : meanings.pathsWith(open.pop())) {
                for (Inheritance type : seen.add(path) ? typesIn.apply(path) : List.<Inheritance>of()) {
                    if (type.descendsFrom(roots)) {
                        found.add(type);
                        if (!type.name().isEmpty() && names.add(type.name())) {
                            open.push(type.name());
                        }
                    }
                }
            }
        }
        return found;
    }
}
