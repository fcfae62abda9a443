package dev.coedpilot.syntax.ecmascript.fix;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;

import dev.coedpilot.engine.syntax.Fixer;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.syntax.ecmascript.tree.Specifiers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/** The specifiers that a moved or deleted file leaves without a target. */
final class FileMoves {
    private final Side before;
    private final Side now;

    FileMoves(Side before, Side now) {
        this.before = before;
        this.now = now;
    }

    Map<Fixer.FileMove, List<Repair>> after(List<Fixer.FileMove> moves) {
        Map<String, Fixer.FileMove> byOldPath = new HashMap<>();
        moves.forEach(move -> byOldPath.put(move.before().path(), move));
        Set<String> oldPaths = new TreeSet<>(byOldPath.keySet());
        byOldPath.keySet().forEach(path -> oldPaths.addAll(before.paths().importersOf(path)));
        UnaryOperator<String> newPath = path -> Optional.ofNullable(byOldPath.get(path))
                .map(move -> move.now().path())
                .orElse(path);
        Map<Fixer.FileMove, List<Repair>> repairs = new LinkedHashMap<>();
        for (String oldPath : oldPaths) {
            now.codebase().file(newPath.apply(oldPath)).ifPresent(file -> {
                for (Node specifier : Specifiers.in(file)) {
                    String oldTarget =
                            before.paths().resolve(oldPath, specifier.text()).orElse("");
                    String target = newPath.apply(oldTarget);
                    Fixer.FileMove cause = byOldPath.getOrDefault(oldTarget, byOldPath.get(oldPath));
                    Optional<String> present = now.targetOf(file, specifier);
                    if (cause != null
                            && now.codebase().snapshot().find(target).isPresent()
                            && (present.isEmpty()
                                    || (!present.get().equals(target)
                                            && isMisled(oldPath, ImportList.at(file, specifier))))) {
                        String text = now.paths().specifierFor(file.path(), target, specifier.text());
                        repairs.computeIfAbsent(cause, unused -> new ArrayList<>())
                                .add(Repair.of(
                                        file,
                                        "Imports `" + specifier.text() + "`, which is now `" + text + "`",
                                        new TextEdit(specifier.span(), text)));
                    }
                }
            });
        }
        return repairs;
    }

    /** Whether an unchanged import now names another file by chance, which lacks what it asks for. */
    private boolean isMisled(String oldPath, ImportList list) {
        return before.codebase()
                        .snapshot()
                        .text(oldPath)
                        .content()
                        .contains(list.whole().text())
                && list.all().stream()
                        .anyMatch(entry -> now.resolver()
                                .isDangling(list.file(), (entry.isName() ? entry : nameOf(entry)).span()));
    }

    List<Repair> afterDeletion(SourceFile gone) {
        return before.paths().importersOf(gone.path()).stream()
                .flatMap(path -> now.codebase().file(path).stream())
                .flatMap(file -> Specifiers.in(file).stream()
                        .filter(specifier -> now.targetOf(file, specifier).isEmpty())
                        .filter(specifier -> before.targetOf(file, specifier).equals(Optional.of(gone.path())))
                        .map(specifier -> Repair.unresolved(
                                file, specifier.span(), "Imports `" + specifier.text() + "`, which was deleted")))
                .toList();
    }
}
