package dev.coedpilot.engine.symbols.rules;

import dev.coedpilot.engine.syntax.Fixer;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.SourceFile;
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
    private final Fixer fixer;
    private final SourceFile file;
    private final List<Span> removed = new ArrayList<>();
    private List<TextEdit> cleanUp = List.of();

    private Leftovers(Fixer fixer, SourceFile file) {
        this.fixer = fixer;
        this.file = file;
    }

    /** A file's repairs go together, as an import is unused only after the last of them. */
    static List<Repair> tidied(List<Repair> repairs, Fixer fixer) {
        List<Repair> tidied = new ArrayList<>();
        repairs.stream()
                .collect(Collectors.groupingBy(Repair::file, LinkedHashMap::new, Collectors.toList()))
                .forEach((file, own) -> new Leftovers(fixer, file).tidy(own, tidied));
        return tidied;
    }

    /** By halves, as few repairs leave anything over and each question reads the file. */
    private void tidy(List<Repair> some, List<Repair> tidied) {
        List<Span> lost =
                some.stream().flatMap(repair -> lostBy(repair).stream()).toList();
        Optional<List<TextEdit>> needed = lost.isEmpty()
                ? Optional.of(cleanUp)
                : fixer.afterRemoving(
                        file, Stream.concat(removed.stream(), lost.stream()).toList());
        Repair repair = some.get(0);
        if (needed.equals(Optional.of(cleanUp))) {
            tidied.addAll(some);
            removed.addAll(lost);
        } else if (some.size() > 1) {
            tidy(some.subList(0, some.size() / 2), tidied);
            tidy(some.subList(some.size() / 2, some.size()), tidied);
        } else if (needed.isEmpty()) {
            tidied.add(Repair.unresolved(file, repair.at(), repair.reason() + ", and that leaves a variable unused"));
        } else {
            List<TextEdit> support = new ArrayList<>(repair.support());
            needed.get().stream().filter(Predicate.not(cleanUp::contains)).forEach(support::add);
            tidied.add(new Repair(file, repair.at(), repair.reason(), repair.edits(), support, repair.offers()));
            removed.addAll(lost);
            cleanUp = needed.get();
        }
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
