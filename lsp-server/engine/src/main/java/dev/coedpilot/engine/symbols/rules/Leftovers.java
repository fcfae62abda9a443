package dev.coedpilot.engine.symbols.rules;

import dev.coedpilot.engine.syntax.Fixer;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Deals with the imports and variables that only the removed arguments used. */
final class Leftovers {
    private Leftovers() {}

    /** A file's repairs go together, as an import is unused only after the last of them. */
    static List<Repair> tidied(List<Repair> repairs, Fixer fixer) {
        List<Repair> tidied = new ArrayList<>();
        repairs.stream()
                .collect(Collectors.groupingBy(Repair::file, LinkedHashMap::new, Collectors.toList()))
                .forEach((file, own) -> {
                    List<Span> removed = new ArrayList<>();
                    List<TextEdit> cleanUp = List.of();
                    for (Repair repair : own) {
                        List<Span> lost = lostBy(repair);
                        Optional<List<TextEdit>> needed = lost.isEmpty()
                                ? Optional.of(cleanUp)
                                : fixer.afterRemoving(
                                        file,
                                        Stream.concat(removed.stream(), lost.stream())
                                                .toList());
                        if (needed.isEmpty()) {
                            tidied.add(Repair.unresolved(
                                    file, repair.at(), repair.reason() + ", and that leaves a variable unused"));
                            continue;
                        }
                        List<TextEdit> support = new ArrayList<>(repair.support());
                        needed.get().stream()
                                .filter(Predicate.not(cleanUp::contains))
                                .forEach(support::add);
                        tidied.add(new Repair(
                                file, repair.at(), repair.reason(), repair.edits(), support, repair.offers()));
                        removed.addAll(lost);
                        cleanUp = needed.get();
                    }
                });
        return tidied;
    }

    private static List<Span> lostBy(Repair repair) {
        List<Span> copied =
                repair.edits().stream().flatMap(edit -> edit.copied().stream()).toList();
        return repair.edits().stream()
                .filter(edit -> !edit.span().isEmpty())
                .flatMap(edit -> repair.file().root().tokensIn(edit.span()).stream()
                        .filter(token -> token.isName() && !edit.text().contains(token.text())))
                .map(Node::span)
                .filter(token -> copied.stream().noneMatch(kept -> kept.contains(token)))
                .toList();
    }
}
