package dev.coedpilot.engine.symbols.rules;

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
import java.util.Set;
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
        return repairs.stream()
                .map(repair -> {
                    Integer offset = offsets.get(repair);
                    if (offset == null || !atRisk.contains(repair.file())) {
                        return repair;
                    }
                    SourceFile file = renamed.file(repair.file().path()).orElseThrow();
                    Node token = file.root().at(offset);
                    boolean isCaptured = token.isName()
                            && renamed.resolver(file.language())
                                    .declarationOf(file, token)
                                    .map(meant -> meant.kind() == Declaration.Kind.CONSTRUCTOR
                                            ? meant.owner().orElse(meant)
                                            : meant)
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
