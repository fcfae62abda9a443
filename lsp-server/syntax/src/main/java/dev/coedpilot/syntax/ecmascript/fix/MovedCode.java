package dev.coedpilot.syntax.ecmascript.fix;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.closest;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;

import dev.coedpilot.engine.syntax.Fixer;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.syntax.ecmascript.resolve.EcmaResolver;
import dev.coedpilot.syntax.ecmascript.tree.Binding;
import dev.coedpilot.syntax.ecmascript.tree.Nodes;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The imports that moved code needs in its new file, and leaves unused. */
record MovedCode(Side before, Side now, List<Fixer.Move> moves, MoveRepairs repairs) {
    /** What the moved code found in its old file. */
    void bringImports(Fixer.Move move) {
        SourceFile old = move.before().file();
        SourceFile file = move.now().file();
        for (Node name : old.path().equals(file.path())
                ? List.<Node>of()
                : move.now().node().subtree()) {
            if (EcmaResolver.isPlainName(name)
                    && now.resolver().bindingAt(file, name, name).isEmpty()) {
                before.resolver().bindingAt(old, old.root(), name).ifPresent(binding -> {
                    String reason = "Uses `" + name.text() + "`, which is not imported here";
                    repairs.addImport(
                            move, file, name, importAfterMoves(old, binding).or(() -> exportFor(move, name)), reason);
                });
            }
        }
    }

    /** Where the old file imports the new one, that loads first, and must not read the old one's values until it is called. */
    private Optional<Import> exportFor(Fixer.Move move, Node use) {
        boolean isReadEarly = !use.is("type_identifier") && !exists(closest(use, Nodes::isFunction));
        return now.codebase()
                .file(move.before().file().path())
                .filter(old -> !isReadEarly
                        || (move.dangling().stream()
                                        .noneMatch(each -> each.file().equals(old))
                                && !now.paths()
                                        .importersOf(move.now().file().path())
                                        .contains(old.path())))
                .flatMap(old -> repairs.export(move, old, use));
    }

    private Optional<Import> importAfterMoves(SourceFile old, Binding binding) {
        List<Node> origin = before.resolver().originOf(old, binding);
        Optional<Fixer.Move> alsoMoved = moves.stream()
                .filter(other -> origin.contains(other.before().nameNode()))
                .findFirst();
        if (alsoMoved.isPresent()) {
            return Import.ofDeclared(
                            now,
                            alsoMoved.get().now().file(),
                            alsoMoved.get().now().nameNode())
                    .filter(wanted -> binding.name().hasText(wanted.local()));
        }
        if (binding.isImport()) {
            return Import.of(before, old, binding);
        }
        return now.codebase()
                .file(old.path())
                .flatMap(file -> now.resolver()
                        .bindingAt(file, file.root(), binding.name())
                        .flatMap(present -> present.isImport()
                                ? Import.of(now, file, present)
                                : Import.ofDeclared(now, file, present.name())));
    }

    /** Those of the old files that only the moved code used, and namespaces that the repairs take the last uses of. */
    void dropUnusedImports() {
        Set<Binding> seen = new HashSet<>();
        for (Fixer.Move move : moves) {
            now.codebase()
                    .file(move.before().file().path())
                    .filter(file -> now.paths().refusesUnused(file.path()))
                    .ifPresent(file -> {
                        List<Binding> unused = moves.stream()
                                .filter(other -> other.before()
                                        .file()
                                        .equals(move.before().file()))
                                .flatMap(other -> other.before().node().subtree().stream())
                                .filter(EcmaResolver::isPlainName)
                                .flatMap(name -> now.resolver().bindingAt(file, file.root(), name).stream())
                                .filter(binding -> binding.isImport()
                                        && seen.add(binding)
                                        && now.resolver()
                                                .referencesTo(file, binding)
                                                .isEmpty())
                                .toList();
                        UnusedImports.removals(file, unused)
                                .forEach(edit -> repairs.add(
                                        move,
                                        Repair.of(
                                                file,
                                                "Imports what only the moved `"
                                                        + move.now().name() + "` used",
                                                edit)));
                    });
        }
        Map<SourceFile, List<Span>> replaced = repairs.byMove().values().stream()
                .flatMap(List::stream)
                .collect(Collectors.groupingBy(
                        Repair::file,
                        Collectors.flatMapping(
                                repair -> repair.edits().stream().map(TextEdit::span), Collectors.toList())));
        for (Fixer.Move move : moves) {
            move.dangling().stream().map(Use::file).distinct().forEach(file -> {
                List<Span> holders = Objects.requireNonNullElse(replaced.remove(file), List.<Span>of()).stream()
                        .map(span -> file.root().at(span.start()))
                        .filter(EcmaResolver::isPlainName)
                        .map(Node::span)
                        .toList();
                UnusedImports.after(now, file, holders)
                        .orElse(List.of())
                        .forEach(edit -> repairs.add(
                                move,
                                Repair.of(
                                        file,
                                        "Imports a module only for the moved `"
                                                + move.now().name() + "`",
                                        edit)));
            });
        }
    }
}
