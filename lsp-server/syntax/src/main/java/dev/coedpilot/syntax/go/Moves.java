package dev.coedpilot.syntax.go;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Fixer.FileMove;
import dev.coedpilot.engine.syntax.Fixer.Move;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.engine.workspace.FileName;
import dev.coedpilot.syntax.go.Meaning.Declared;
import dev.coedpilot.syntax.go.Meaning.Imported;
import dev.coedpilot.syntax.go.Meaning.Other;
import dev.coedpilot.syntax.go.Packages.Import;
import dev.coedpilot.syntax.go.Packages.PackageId;
import dev.coedpilot.syntax.go.Type.Mapping;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Mends imports, qualifiers and package lines after declarations or files have moved.
 *
 * @param <C> the kind of move that repairs are listed under
 */
final class Moves<C> {
    private final Program before;
    private final Program now;
    private final Carrier carrier;
    private final List<Pending<C>> pending = new ArrayList<>();
    private final Map<SourceFile, ImportEdits> imports = new HashMap<>();
    private final Map<PackageId, Set<PackageId>> plannedImports = new HashMap<>();
    private final Set<Node> handled = new HashSet<>();

    /** The packages that moved files will be in, once their package lines are mended. */
    private final Map<SourceFile, PackageId> homes = new HashMap<>();

    /** A repair that waits for its file's imports to be complete. */
    private record Pending<C>(C cause, SourceFile file, Span at, String reason, Optional<String> text) {}

    private Moves(Program before, Program now) {
        this.before = before;
        this.now = now;
        carrier = new Carrier(now);
    }

    static Map<Move, List<Repair>> ofDeclarations(Program before, Program now, List<Move> all) {
        Moves<Move> moves = new Moves<>(before, now);
        List<Move> topLevel =
                all.stream().filter(move -> now.isTopLevel(move.now())).toList();
        for (Move move : topLevel) {
            moves.dropUnusedImports(move, move.before());
            moves.mendCode(move, move.before().file(), move.now().file(), statement(move.now()));
        }
        for (Move move : all) {
            move.dangling()
                    .forEach(use -> moves.mendUse(
                            move, use.file(), use.file().root().at(use.name().start()), move.now()));
        }
        return moves.repairs();
    }

    private static Node statement(Declaration declaration) {
        return declaration.node().isName() ? Trees.parent(declaration.node()) : declaration.node();
    }

    static Map<FileMove, List<Repair>> ofFiles(Program before, Program now, List<FileMove> all) {
        Moves<FileMove> moves = new Moves<>(before, now);
        List<FileMove> apart = all.stream()
                .filter(move -> !FileName.folder(move.before().path())
                        .equals(FileName.folder(move.now().path())))
                .toList();
        Set<String> arrived = apart.stream().map(move -> move.now().path()).collect(Collectors.toSet());
        apart.forEach(move -> moves.mendPackageLine(move, move.now(), arrived));
        apart.forEach(move ->
                moves.mendCode(move, move.before(), move.now(), move.now().root()));
        for (FileMove move : apart) {
            String folder = FileName.folder(move.before().path());
            boolean movedWhole = now.packages.in(folder).isEmpty()
                    && apart.stream()
                            .filter(each ->
                                    FileName.folder(each.before().path()).equals(folder))
                            .allMatch(each -> FileName.folder(each.now().path())
                                    .equals(FileName.folder(move.now().path())));
            if (movedWhole
                    && moves.home(move.now())
                            .name()
                            .equals(before.packages.of(move.before()).name())) {
                moves.redirectImports(move, folder, moves.home(move.now()));
            } else {
                moves.mendUsesOf(move, move);
            }
        }
        return moves.repairs();
    }

    private PackageId home(SourceFile file) {
        return homes.getOrDefault(file, now.packages.of(file));
    }

    private ImportEdits importsOf(SourceFile file) {
        return imports.computeIfAbsent(file, unused -> new ImportEdits(now, file));
    }

    private void mendPackageLine(C cause, SourceFile file, Set<String> arrived) {
        PackageId own = now.packages.of(file);
        List<String> residents = now.packages.pathsIn(own.folder()).stream()
                .filter(path -> !arrived.contains(path))
                .toList();
        now.packages
                .commonest(residents)
                .filter(unused -> own.script().isEmpty())
                .ifPresent(resident -> {
                    String name = resident.name() + (own.name().endsWith("_test") ? "_test" : "");
                    homes.put(file, new PackageId(own.folder(), name, ""));
                    file.root().childOfType("package_clause").stream()
                            .flatMap(clause -> clause.parts().stream())
                            .filter(old -> !old.hasText(name))
                            .forEach(old -> add(
                                    cause,
                                    file,
                                    old.span(),
                                    "Is now in the package `" + name + "`",
                                    Optional.of(name)));
                });
    }

    private void redirectImports(C cause, String folder, PackageId home) {
        for (SourceFile file : now.importersOf(folder)) {
            for (Import each : now.packages.imports(file)) {
                if (each.folder().equals(Optional.of(folder)) && handled.add(each.spec())) {
                    Optional<String> path =
                            now.packages.importPath(home.folder()).map(text -> '"' + text + '"');
                    Span at = each.spec().child("path").orElse(each.spec()).span();
                    add(cause, file, at, "Imports `" + each.path() + "`, which was moved", path);
                }
            }
        }
    }

    private void mendUsesOf(C cause, FileMove move) {
        PackageId old = before.packages.of(move.before());
        for (Declaration target : move.now().declarations()) {
            if (!now.isTopLevel(target) || Families.isMethod(target)) {
                continue;
            }
            for (SourceFile file : now.importersNaming(target.name(), old)) {
                for (Node name : file.names(target.name())) {
                    Optional<Node> qualifier = Trees.operandBefore(name);
                    boolean meantOld = qualifier.isEmpty()
                            ? home(file).equals(old)
                                    && !Trees.isKey(name)
                                    && now.names.meaning(file, name) == Other.MISSING
                            : qualifier
                                    .flatMap(node -> importNamed(file, node))
                                    .filter(each -> each.folder().equals(Optional.of(old.folder()))
                                            && now.names.inImport(file, each, name.text()) == Other.MISSING)
                                    .isPresent();
                    if (meantOld) {
                        mendUse(cause, file, name, target);
                    }
                }
            }
        }
    }

    /** An import of a folder that is empty now keeps the name that its package had. */
    private Optional<Import> importNamed(SourceFile file, Node qualifier) {
        if (!qualifier.isName() || now.names.meaning(file, qualifier) instanceof Declared) {
            return Optional.empty();
        }
        return now.packages.imports(file).stream()
                .filter(each -> qualifier.hasText(nameOf(each)))
                .findFirst();
    }

    private String nameOf(Import imported) {
        return imported.hasAlias() || now.packages.target(imported).isPresent()
                ? imported.name()
                : before.packages.target(imported).map(PackageId::name).orElse(imported.name());
    }

    private void dropUnusedImports(C cause, Declaration moved) {
        now.codebase.file(moved.file().path()).ifPresent(file -> {
            for (Import each : now.packages.imports(file)) {
                boolean wasUsedByIt = moved.file().names(each.name()).stream()
                        .anyMatch(name -> statement(moved).span().contains(name.span())
                                && Trees.nameAfter(name).isPresent());
                if (wasUsedByIt
                        && file.errors().isEmpty()
                        && now.names.usesOf(file, each).isEmpty()
                        && handled.add(each.spec())) {
                    importsOf(file).remove(each);
                    String reason = "Imports `" + each.path() + "`, which only `" + moved.name() + "` used";
                    add(
                            cause,
                            file,
                            each.spec().span(),
                            reason,
                            Optional.of(each.spec().text()));
                }
            }
        });
    }

    /** Makes the names of moved code mean what they did in the file that it is from. */
    private void mendCode(C cause, SourceFile origin, SourceFile file, Node code) {
        PackageId old = before.packages.of(origin);
        for (Node name : code.tokens()) {
            if (!name.isName()) {
                continue;
            }
            boolean isMissing = now.names.meaning(file, name) == Other.MISSING;
            Optional<Node> member = Trees.nameAfter(name);
            Optional<Import> own = member.flatMap(unused -> importNamed(file, name));
            if (Trees.operandBefore(name).isPresent() || Trees.isKey(name)) {
                if (isMissing
                        && !old.equals(home(file))
                        && !Trees.isExported(name.text())
                        && !homes.containsKey(file)
                        && handled.add(name)) {
                    add(
                            cause,
                            file,
                            name.span(),
                            "Uses `" + name.text() + "`, which its package does not export",
                            Optional.empty());
                    continue;
                } else if (!Trees.isKey(name) || !(now.types.underlying(literalOf(file, name)) instanceof Mapping)) {
                    continue;
                }
            }
            if (own.isPresent()) {
                if (own.get().folder().equals(Optional.of(home(file).folder()))
                        && !home(file).name().endsWith("_test")) {
                    declaredIn(home(file), file, member.orElseThrow().text())
                            .ifPresent(target -> mendUse(cause, file, member.orElseThrow(), target));
                }
            } else if (isMissing || (member.isPresent() && now.names.meaning(file, name) == Other.LIBRARY)) {
                Meaning meant = before.names.plain(origin, name.text(), 0);
                if (meant instanceof Imported imported && member.isPresent()) {
                    mendQualifier(cause, file, name, member.get(), imported.imported());
                } else if (meant instanceof Declared
                        && declaredIn(home(file), file, name.text()).isEmpty()) {
                    declaredIn(old, file, name.text()).ifPresent(target -> mendUse(cause, file, name, target));
                }
            }
        }
    }

    private Type literalOf(SourceFile file, Node key) {
        return now.contexts.literal(file, key.ancestor("literal_value").orElse(key));
    }

    private Optional<Declaration> declaredIn(PackageId id, SourceFile from, String name) {
        return now.names.inPackage(from, id, name).declaration();
    }

    private void mendQualifier(C cause, SourceFile file, Node qualifier, Node member, Import old) {
        Optional<Declaration> target = before.packages
                .target(old)
                .flatMap(id ->
                        declaredIn(id, file, member.text()).or(() -> declaredIn(home(file), file, member.text())));
        if (target.isPresent()) {
            write(cause, file, member, target.get(), Optional.of(old));
        } else if (old.folder().isEmpty() && handled.add(member)) {
            Optional<String> text = importsOf(file)
                    .qualifier(old.path(), old.name(), old.hasAlias(), qualifier.start())
                    .map(prefix -> prefix + member.text());
            add(cause, file, Trees.reference(member).span(), "Needs the import of `" + old.path() + "`", text);
        }
    }

    private void mendUse(C cause, SourceFile file, Node name, Declaration target) {
        write(cause, file, name, target, Optional.empty());
    }

    /** @param old how the code imported the target's package where it is from */
    private void write(C cause, SourceFile file, Node name, Declaration target, Optional<Import> old) {
        if (!handled.add(name)) {
            return;
        }
        PackageId home = home(target.file());
        PackageId user = home(file);
        Optional<Import> through = Trees.operandBefore(name).flatMap(qualifier -> importNamed(file, qualifier));
        Optional<String> prefix = Optional.empty();
        String reason =
                "Uses `" + target.name() + "`, which is in " + target.file().path();
        if (!now.isTopLevel(target)
                || Families.isMethod(target)
                || name.ancestor("parameter_list")
                        .filter(list -> list.field().equals("receiver"))
                        .isPresent()) {
            add(cause, file, name.span(), reason, Optional.empty());
            return;
        } else if (home.equals(user)) {
            boolean isVisible = (Packages.isTest(file.path())
                            || !Packages.isTest(target.file().path()))
                    && now.scopes(file).local(target.name(), name.start()).isEmpty();
            prefix = Optional.of("").filter(unused -> isVisible);
        } else if (carrier.reaches(home, user, plannedImports)) {
            reason += ", whose package imports this one";
        } else {
            through.filter(each -> isLastUse(file, each)).ifPresent(importsOf(file)::remove);
            prefix = carrier.importable(target, home, user)
                    .flatMap(path -> importsOf(file)
                            .qualifier(
                                    path,
                                    old.map(Import::name).orElse(home.name()),
                                    old.filter(Import::hasAlias).isPresent(),
                                    name.start())
                            .or(() -> byFolder(file, path, name)));
            if (prefix.isPresent() && !Packages.isTest(file.path())) {
                plannedImports.computeIfAbsent(user, unused -> new HashSet<>()).add(home);
            }
        }
        if (through.isPresent() && prefix.isEmpty()) {
            importsOf(file).keep(through.get());
        } else {
            through.filter(each -> isLastUse(file, each)).ifPresent(importsOf(file)::remove);
        }
        add(cause, file, Trees.reference(name).span(), reason, prefix.map(text -> text + target.name()));
    }

    /** Where the package's name is taken, its folder's serves as an alias. */
    private Optional<String> byFolder(SourceFile file, String path, Node use) {
        String alias = Packages.usualName(path);
        return alias.matches("\\p{L}\\w*")
                ? importsOf(file).qualifier(path, alias, /* isAlias= */ true, use.start())
                : Optional.empty();
    }

    /** Whether all that a file takes from an import is gone from it, or is the file's own now. */
    private boolean isLastUse(SourceFile file, Import imported) {
        return file.names(nameOf(imported)).stream()
                .filter(qualifier -> importNamed(file, qualifier).isPresent())
                .flatMap(qualifier -> Trees.nameAfter(qualifier).stream())
                .allMatch(member ->
                        handled.contains(member) || now.names.inImport(file, imported, member.text()) == Other.MISSING);
    }

    private void add(C cause, SourceFile file, Span at, String reason, Optional<String> text) {
        pending.add(new Pending<>(cause, file, at, reason, text));
    }

    private Map<C, List<Repair>> repairs() {
        Map<SourceFile, List<TextEdit>> support = new HashMap<>();
        Map<C, List<Repair>> repairs = new LinkedHashMap<>();
        for (Pending<C> each : pending) {
            SourceFile file = each.file();
            List<TextEdit> header =
                    support.computeIfAbsent(file, unused -> importsOf(file).edits());
            List<Repair> list = repairs.computeIfAbsent(each.cause(), unused -> new ArrayList<>());
            if (each.text().isEmpty()) {
                list.add(Repair.unresolved(file, each.at(), each.reason()));
            } else if (!header.isEmpty()
                    || !file.content(each.at()).equals(each.text().get())) {
                boolean isImport = header.stream().anyMatch(edit -> edit.span().overlaps(each.at()));
                List<TextEdit> edits = isImport
                        ? header.stream()
                                .filter(edit -> edit.span().overlaps(each.at()))
                                .toList()
                        : List.of(new TextEdit(each.at(), each.text().get()));
                list.add(new Repair(file, each.at(), each.reason(), edits, isImport ? List.of() : header, List.of()));
            }
        }
        return repairs;
    }
}
