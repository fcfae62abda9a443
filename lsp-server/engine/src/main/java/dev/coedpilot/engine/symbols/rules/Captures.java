package dev.coedpilot.engine.symbols.rules;

import dev.coedpilot.engine.symbols.diff.ChangedFile;
import dev.coedpilot.engine.symbols.diff.ProjectDiff;
import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.engine.text.FileLine;
import dev.coedpilot.engine.text.Text;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Withholds a new name where it would mean something else, such as a local that has it already. */
final class Captures {
    private Captures() {}

    /** @param repairs each with at most one edit, which stays within its line */
    static List<Repair> checked(List<Repair> repairs, List<Declaration> family, String name, ProjectDiff diff) {
        Map<SourceFile, List<Repair>> byFile = repairs.stream()
                .filter(Repair::isResolved)
                .sorted(Comparator.comparingInt(repair -> repair.at().start()))
                .collect(Collectors.groupingBy(Repair::file));
        List<SourceFile> atRisk = byFile.keySet().stream()
                .filter(file -> hadName(file, name, family, diff))
                .toList();
        if (atRisk.isEmpty()) {
            return repairs;
        }
        Map<String, Text> texts = new HashMap<>();
        Map<Repair, Integer> offsets = new HashMap<>();
        byFile.forEach((file, own) -> {
            StringBuilder text = new StringBuilder();
            int copied = 0;
            for (Repair repair : own) {
                TextEdit edit = repair.edits().get(0);
                if (edit.span().start() >= copied) {
                    text.append(file.content(), copied, edit.span().start());
                    // With a suffix it is a key, which nothing can capture.
                    if (edit.text().endsWith(name)) {
                        offsets.put(repair, text.length() + edit.text().length() - name.length());
                    }
                    text.append(edit.text());
                    copied = edit.span().end();
                }
            }
            texts.put(
                    file.path(),
                    Text.of(text.append(file.content(), copied, file.content().length())
                            .toString()));
        });
        Codebase renamed = diff.now().with(texts);
        Set<FileLine> lines = family.stream().map(Captures::lineOf).collect(Collectors.toSet());
        Set<SourceFile> hiding = atRisk.stream()
                .filter(file -> hidesAnother(file, name, renamed, lines, diff))
                .collect(Collectors.toSet());
        return repairs.stream()
                .map(repair -> {
                    if (repair.isResolved() && hiding.contains(repair.file())) {
                        return Repair.unresolved(
                                repair.file(), repair.at(), repair.reason() + ", but that name hides another here");
                    }
                    Integer offset = offsets.get(repair);
                    if (offset == null || !atRisk.contains(repair.file())) {
                        return repair;
                    }
                    SourceFile file = renamed.file(repair.file().path()).orElseThrow();
                    Node token = file.root().at(offset);
                    boolean isCaptured = token.isName()
                            && renamed.resolver(file.language())
                                    .declarationOf(file, token)
                                    .map(Declaration::named)
                                    .filter(meant -> meant.nameNode().hasText(name) && !lines.contains(lineOf(meant)))
                                    .isPresent();
                    return isCaptured
                            ? Repair.unresolved(
                                    repair.file(),
                                    repair.at(),
                                    repair.reason() + ", but here that name means something else")
                            : repair;
                })
                .toList();
    }

    /** Whether a name that meant something else would mean the renamed declaration. */
    private static boolean hidesAnother(
            SourceFile file, String name, Codebase renamed, Set<FileLine> family, ProjectDiff diff) {
        SourceFile after = renamed.file(file.path()).orElseThrow();
        Optional<ChangedFile> changed = diff.changedAt(file.path());
        Optional<SourceFile> baseline =
                changed.map(ChangedFile::before).or(() -> diff.before().file(file.path()));
        Function<SourceFile, Map<Integer, List<Node>>> byLine =
                each -> each.names(name).stream().collect(Collectors.groupingBy(token -> each.lineOf(token.start())));
        Map<Integer, List<Node>> later = byLine.apply(after);
        return baseline.isPresent()
                && file.names(name).stream()
                        .filter(token -> changed.map(each -> each.keptFrom(token))
                                .orElse(Optional.of(token))
                                .flatMap(old ->
                                        diff.before().resolver(file.language()).declarationOf(baseline.get(), old))
                                .filter(meant -> meant.kind() == Declaration.Kind.VARIABLE
                                        || meant.kind() == Declaration.Kind.FIELD)
                                .isPresent())
                        .map(token -> later.getOrDefault(file.lineOf(token.start()), List.of()))
                        .anyMatch(line -> !line.isEmpty()
                                && line.stream()
                                        .allMatch(token -> renamed.resolver(file.language())
                                                .declarationOf(after, token)
                                                .filter(meant -> meant.isLocal() && family.contains(lineOf(meant)))
                                                .isPresent()));
    }

    private static boolean hadName(SourceFile file, String name, List<Declaration> family, ProjectDiff diff) {
        return file.names(name).stream().anyMatch(token -> !diff.isNew(file, token))
                || file.declarations().stream()
                        .anyMatch(other -> other.kind() != Declaration.Kind.CONSTRUCTOR
                                && other.nameNode().hasText(name)
                                && !family.contains(other));
    }

    private static FileLine lineOf(Declaration declaration) {
        return new FileLine(
                declaration.file().path(),
                declaration.file().lineOf(declaration.nameNode().start()));
    }
}
