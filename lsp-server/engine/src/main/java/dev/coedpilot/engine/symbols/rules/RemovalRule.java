package dev.coedpilot.engine.symbols.rules;

import dev.coedpilot.engine.symbols.diff.ChangedFile;
import dev.coedpilot.engine.symbols.diff.DeclarationChange.Deleted;
import dev.coedpilot.engine.symbols.diff.DeclarationChange.FileDeleted;
import dev.coedpilot.engine.symbols.diff.DeclarationChange.FileMoved;
import dev.coedpilot.engine.symbols.diff.DeclarationChange.Moved;
import dev.coedpilot.engine.symbols.diff.ProjectDiff;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Fixer;
import dev.coedpilot.engine.syntax.Language;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.engine.workspace.FileName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Follows declarations and files that were moved or deleted. Their uses are found in the baseline, where they resolve. */
final class RemovalRule {
    private final RuleContext context;
    private final ProjectDiff diff;

    RemovalRule(RuleContext context) {
        this.context = context;
        diff = context.diff();
    }

    Effect deleted(Deleted change) {
        Declaration gone = change.before();
        String reason = Phrases.name(gone) + ", which was deleted";
        List<Repair> repairs = new ArrayList<>();
        usagesOf(gone).ifPresent(usages -> {
            dangling(gone, usages)
                    .forEach(use -> repairs.add(Repair.unresolved(use.file(), use.name(), "Uses " + reason)));
            orphans(usages)
                    .forEach(member -> repairs.add(
                            Repair.unresolved(member.file(), member.nameNode().span(), "Overrides " + reason)));
        });
        repairs.addAll(context.fixer(gone.file()).afterDeletion(gone));
        Optional<ChangedFile> file = diff.changedFrom(gone.file().path());
        int line = file.map(changed -> changed.presentLineOf(gone.nameNode())).orElse(0);
        return Effect.of(
                Effect.key("removal", gone),
                Phrases.name(gone) + " was deleted",
                file.map(changed -> changed.now().path()).orElse(gone.file().path()),
                line,
                Phrases.plainName(gone),
                repairs);
    }

    /** Empty if its name is nowhere now, which saves resolving for most of what is deleted. */
    private Optional<Usages> usagesOf(Declaration gone) {
        Language language = gone.file().language();
        boolean isPrivate = gone.isLocal() && gone.kind() == Declaration.Kind.VARIABLE;
        boolean isMentioned = isPrivate
                ? diff.changedFrom(gone.file().path())
                        .filter(file -> !file.now().names(gone.name()).isEmpty())
                        .isPresent()
                : !diff.now().pathsWith(language, Phrases.plainName(gone)).isEmpty();
        return isMentioned ? Optional.of(diff.before().resolver(language).usages(gone)) : Optional.empty();
    }

    private List<Use> dangling(Declaration gone, Usages usages) {
        Function<List<Use>, List<Use>> present =
                uses -> uses.stream().flatMap(use -> diff.present(use).stream()).toList();
        List<Use> candidates = new ArrayList<>(present.apply(usages.uses()));
        if (gone.owner().isEmpty()) {
            diff.writtenWith(gone.file().language(), gone.name())
                    .forEach(file -> file.names(gone.name()).stream()
                            .filter(name -> diff.isNew(file, name))
                            .forEach(name -> candidates.add(new Use(file, name.span(), Use.Role.OTHER))));
        }
        List<Use> proven = context.confirmed(
                Usages.of(List.of(), present.apply(usages.unsettled())), error -> error.mentions(gone.name()));
        return Stream.concat(
                        candidates.stream()
                                // The calls that pass a removed parameter are mended with its signature.
                                .filter(use -> gone.kind() != Declaration.Kind.PARAMETER || isInsideOwner(use, gone))
                                .filter(use -> use.role() != Use.Role.DOC
                                        && context.resolver(use.file()).isDangling(use.file(), use.name())),
                        proven.stream())
                .toList();
    }

    private boolean isInsideOwner(Use use, Declaration parameter) {
        return diff.changedAt(use.file().path())
                .filter(file -> file.before().equals(parameter.file()))
                .flatMap(file -> file.keptFrom(use.file().root().at(use.name().start())))
                .filter(old -> parameter
                        .owner()
                        .map(owner -> owner.node().span().contains(old.span()))
                        .orElse(true))
                .isPresent();
    }

    /** The marked overrides that have nothing left to override. */
    private List<Declaration> orphans(Usages usages) {
        return usages.family().stream()
                .filter(member -> member.has(Declaration.Trait.OVERRIDE)
                        && !usages.overridden().contains(member))
                .flatMap(member -> diff.present(Use.of(member)).stream())
                .flatMap(name -> name.file().declarations().stream()
                        .filter(each -> each.nameNode().span().equals(name.name())))
                .filter(member -> member.has(Declaration.Trait.OVERRIDE)
                        && !usages.isBoundByLibrary()
                        && context.resolver(member.file())
                                .usages(member)
                                .overridden()
                                .isEmpty())
                .toList();
    }

    List<Effect> moved(List<Moved> changes) {
        List<Effect> effects = new ArrayList<>();
        changes.stream()
                .flatMap(change -> context
                        .notes()
                        .attempt(
                                change.now().file().path(),
                                () -> Optional.of(new Fixer.Move(
                                        change.before(),
                                        change.now(),
                                        usagesOf(change.before())
                                                .map(usages -> dangling(change.before(), usages))
                                                .orElse(List.of()))))
                        .stream())
                .collect(Collectors.groupingBy(
                        move -> context.fixer(move.now().file()), LinkedHashMap::new, Collectors.toList()))
                .forEach((fixer, moves) -> {
                    Map<Fixer.Move, List<Repair>> repairs = context.notes()
                            .attempt(moves.get(0).now().file().path(), () -> Optional.of(fixer.afterMoves(moves)))
                            .orElse(Map.of());
                    Set<SourceFile> mended = repairs.values().stream()
                            .flatMap(List::stream)
                            .map(Repair::file)
                            .collect(Collectors.toSet());
                    moves.forEach(move -> effects.add(effect(
                            move, ImportedUses.addedTo(repairs.getOrDefault(move, List.of()), context), mended)));
                });
        return effects;
    }

    private static Effect effect(Fixer.Move move, List<Repair> repairs, Set<SourceFile> mended) {
        Declaration now = move.now();
        String moved = " was moved to "
                + now.owner().map(Phrases::name).orElse(now.file().path());
        Stream<Repair> rest = move.dangling().stream()
                .filter(use -> !mended.contains(use.file()))
                .map(use -> Repair.unresolved(use.file(), use.name(), "Uses " + Phrases.name(now) + ", which" + moved));
        return Effect.of(
                Effect.key("removal", move.before()),
                Phrases.name(now) + moved,
                now,
                Stream.concat(repairs.stream(), rest).toList());
    }

    List<Effect> filesMoved(List<FileMoved> changes) {
        List<Effect> effects = new ArrayList<>();
        changes.stream()
                .map(change ->
                        new Fixer.FileMove(change.file().before(), change.file().now()))
                .collect(Collectors.groupingBy(
                        move -> context.fixer(move.now()), LinkedHashMap::new, Collectors.toList()))
                .forEach((fixer, moves) -> {
                    Map<Fixer.FileMove, List<Repair>> repairs = context.notes()
                            .attempt(moves.get(0).now().path(), () -> Optional.of(fixer.afterFileMoves(moves)))
                            .orElse(Map.of());
                    moves.forEach(move -> effects.add(ofFile(
                            move.before(),
                            " was moved to " + move.now().path(),
                            move.now().path(),
                            ImportedUses.addedTo(repairs.getOrDefault(move, List.of()), context))));
                });
        return effects;
    }

    Effect fileDeleted(FileDeleted change) {
        SourceFile gone = change.before();
        return ofFile(gone, " was deleted", gone.path(), context.fixer(gone).afterFileDeletion(gone));
    }

    private static Effect ofFile(SourceFile before, String fate, String path, List<Repair> repairs) {
        return Effect.of(
                "file " + before.path(),
                before.path() + fate,
                path,
                0,
                FileName.of(before.path()).stem(),
                repairs);
    }
}
