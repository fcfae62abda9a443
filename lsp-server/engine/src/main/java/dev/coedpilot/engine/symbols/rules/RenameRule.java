package dev.coedpilot.engine.symbols.rules;

import dev.coedpilot.engine.symbols.diff.DeclarationChange.PartnerRenamed;
import dev.coedpilot.engine.symbols.diff.DeclarationChange.Renamed;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.engine.workspace.FileName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Follows renames into the uses and the family of each declaration. */
final class RenameRule {
    private static final int NAMED_PLACES = 5;

    private final RuleContext context;
    private final List<Renamed> renames;

    RenameRule(RuleContext context, List<Renamed> renames) {
        this.context = context;
        this.renames = renames;
    }

    List<Effect> effects() {
        List<Effect> effects = new ArrayList<>();
        Set<Declaration> followed = new HashSet<>();
        for (Renamed rename : renames) {
            if (!followed.contains(rename.declaration())) {
                context.notes()
                        .run(
                                rename.file().path(),
                                () -> context.restored()
                                        .usages(rename.declaration(), rename.baseline())
                                        .flatMap(usages -> toFollow(rename, usages))
                                        .ifPresent(usages -> {
                                            followed.addAll(usages.family());
                                            Optional.of(effect(rename, usages))
                                                    .filter(effect ->
                                                            rename.isDeclarationDone() || canBeWhole(rename, effect))
                                                    .ifPresent(effect -> {
                                                        effects.add(effect);
                                                        noteUnsettled(rename, usages, effect);
                                                    });
                                        }));
            }
        }
        return effects;
    }

    /** They may be uses too, so a rename with every place fixed may still not be finished. */
    private void noteUnsettled(Renamed rename, Usages usages, Effect effect) {
        Set<Use> repaired = effect.repairs().stream()
                .map(repair -> new Use(repair.file(), repair.at(), Use.Role.OTHER))
                .collect(Collectors.toSet());
        List<String> open = usages.unsettled().stream()
                .filter(use -> use.role() != Use.Role.DOC
                        && use.file().content(use.name()).equals(rename.from())
                        && !repaired.contains(new Use(use.file(), use.name(), Use.Role.OTHER)))
                .map(use ->
                        use.file().path() + ":" + (use.file().lineOf(use.name().start()) + 1))
                .distinct()
                .toList();
        if (!open.isEmpty() && !effect.repairs().isEmpty()) {
            context.notes()
                    .add("`" + rename.from() + "` is left where it may be something else: "
                            + String.join(", ", open.subList(0, Math.min(open.size(), NAMED_PLACES)))
                            + (open.size() > NAMED_PLACES ? " and " + (open.size() - NAMED_PLACES) + " more." : "."));
        }
    }

    /** While the declaration has its old name the uses work, and half a rename would break them. */
    private boolean canBeWhole(Renamed rename, Effect effect) {
        Optional<Repair> open =
                effect.repairs().stream().filter(repair -> !repair.isResolved()).findFirst();
        open.ifPresent(repair -> context.notes()
                .add("`" + rename.from() + "` cannot be renamed to `" + rename.to() + "`, as that name is taken at "
                        + repair.file().path() + ":"
                        + (repair.file().lineOf(repair.at().start()) + 1) + "."));
        return open.isEmpty();
    }

    private Optional<Usages> toFollow(Renamed rename, Usages usages) {
        if (rename.isDeclarationDone()) {
            if (isStillExported(rename)) {
                context.notes()
                        .add(
                                "`" + rename.from()
                                        + "` may still be supplied by its module at run time, so its uses in other files are not flagged.");
            }
            boolean standsAlone = usages.isBoundByLibrary()
                    || !context.staysOverride(rename.declaration(), usages)
                    || isStillExported(rename)
                    || new OldName(context, rename).isKeptAsAlias(usages);
            return Optional.of(standsAlone ? onlyBroken(usages) : usages);
        }
        if (usages.isBoundByLibrary() || isTaken(rename.declaration(), rename.to())) {
            context.notes()
                    .add("`" + rename.from() + "` cannot be renamed to `" + rename.to() + "`, as "
                            + (usages.isBoundByLibrary() ? "a library dictates its name." : "that name is taken."));
            return Optional.empty();
        }
        return Optional.of(usages);
    }

    /** Where the old name lives on, the rename reaches only the uses that no longer find it. */
    private Usages onlyBroken(Usages usages) {
        Map<Boolean, List<Use>> isBroken = usages.uses().stream()
                .collect(Collectors.partitioningBy(use -> use.role() != Use.Role.DOC
                        && context.resolver(use.file()).isDangling(use.file(), use.name())));
        Stream<Use> family = usages.family().stream().map(Use::of);
        return Usages.of(
                isBroken.getOrDefault(true, List.of()),
                Stream.of(family, isBroken.getOrDefault(false, List.of()).stream(), usages.unsettled().stream())
                        .flatMap(uses -> uses)
                        .toList());
    }

    private boolean isStillExported(Renamed rename) {
        SourceFile module = rename.declaration().file();
        return rename.declaration().owner().isEmpty()
                && context.fixer(module).suppliesUndeclared(module, rename.from());
    }

    /** Then documentation may well mean that one. */
    private boolean isDeclaredAnew(Renamed rename) {
        return context.diff().writtenWith(rename.file().language(), rename.from()).stream()
                .flatMap(file -> file.declarations().stream())
                .anyMatch(each -> each.kind() == rename.declaration().kind()
                        && !each.isLocal()
                        && each.nameNode().hasText(rename.from())
                        && context.diff().isNew(each.file(), each.nameNode()));
    }

    private boolean isTaken(Declaration member, String name) {
        return member.file().declarations().stream()
                .filter(other -> other.nameNode().hasText(name)
                        && other.owner().equals(member.owner())
                        && other.qualifier().equals(member.qualifier()))
                .anyMatch(other -> !mayShareName(member, other)
                        && renames.stream()
                                .noneMatch(rename -> rename.declaration().equals(other)));
    }

    /** As overloads do, or a field and a method, in a type of a language that tells them apart. */
    private boolean mayShareName(Declaration member, Declaration other) {
        return context.fixer(member.file()).hasExactSignatures()
                && member.owner().isPresent()
                && !member.isLocal()
                && (member.kind() != other.kind() || !member.parameterTypes().equals(other.parameterTypes()));
    }

    private Effect effect(Renamed rename, Usages usages) {
        Declaration declaration = rename.declaration();
        String renamed = "`" + rename.from() + "`, which was renamed to `" + rename.to() + "`";
        List<Declaration> members =
                Stream.concat(Stream.of(declaration), usages.family().stream()).toList();
        List<Repair> repairs = new ArrayList<>();
        for (Declaration member : members) {
            Span name = member.nameNode().span();
            if (member.nameNode().hasText(rename.from())) {
                boolean clashes = isTaken(member, rename.to())
                        && members.stream()
                                .noneMatch(other -> other.nameNode().hasText(rename.to())
                                        && other.owner().equals(member.owner()));
                Use.Renaming renaming = member.file().language().renamingOf(member);
                repairs.add(
                        clashes
                                ? Repair.unresolved(
                                        member.file(), name, "Declares " + renamed + ", but that name is taken here")
                                : Repair.of(
                                        member.file(),
                                        "Declares " + renamed,
                                        new TextEdit(name, renaming.prefix() + rename.to() + renaming.suffix())));
            }
        }
        OldName oldName = new OldName(context, rename);
        boolean followsDocs = !isDeclaredAnew(rename);
        List<Use> pending =
                context.confirmed(usages, error -> error.message().isEmpty() || error.mentions(rename.from())).stream()
                        .filter(use -> followsDocs || use.role() != Use.Role.DOC)
                        .filter(use -> !oldName.meansSomethingElse(use))
                        .filter(use -> !use.renaming().isAlias()
                                && List.of(rename.from(), use.renaming().prefix())
                                        .contains(use.file().content(use.name())))
                        .toList();
        for (Use use : oldName.withoutLaterVariable(pending)) {
            repairs.add(Repair.of(
                    use.file(),
                    "Uses " + renamed,
                    new TextEdit(
                            use.name(),
                            use.renaming().prefix()
                                    + rename.to()
                                    + use.renaming().suffix())));
        }
        Optional<String> newPath = newPath(rename);
        SourceFile file = newPath.isPresent() ? declaration.file() : rename.file();
        return new Effect(
                Effect.key("rename", rename.baseline().orElse(declaration)),
                "`" + rename.from() + "` was renamed to `" + rename.to() + "`",
                file.path(),
                file.lineOf((newPath.isPresent() ? declaration.nameNode() : rename.edited()).start()),
                rename.from(),
                Captures.checked(repairs, members, rename.to(), context.diff()),
                List.of(),
                List.of(),
                Optional.of(RuleContext.sorting(declaration, usages)),
                newPath);
    }

    private Optional<String> newPath(Renamed rename) {
        String path = rename.declaration().file().path();
        FileName name = FileName.of(path);
        return Optional.of(FileName.folder(path) + rename.to() + "." + name.extension())
                .filter(wanted -> rename.declaration().has(Declaration.Trait.NAMES_FILE)
                        && name.stem().equals(rename.from())
                        && context.now().snapshot().find(wanted).isEmpty());
    }

    static Effect effect(PartnerRenamed change) {
        SourceFile file = change.file();
        String summary = "`" + change.partner().text() + "` was changed to `"
                + change.edited().text() + "`";
        int line = file.lineOf(change.edited().start());
        return Effect.of(
                "partner " + file.path() + " " + line,
                summary,
                file.path(),
                line,
                change.partner().text(),
                List.of(Repair.of(
                        file,
                        "Pairs with `" + change.edited().text() + "` in line " + (line + 1),
                        new TextEdit(change.partner().span(), change.edited().text()))));
    }
}
