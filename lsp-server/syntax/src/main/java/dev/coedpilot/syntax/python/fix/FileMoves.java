package dev.coedpilot.syntax.python.fix;

import dev.coedpilot.engine.syntax.Fixer.FileMove;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.engine.workspace.FileName;
import dev.coedpilot.syntax.python.fix.ImportEdits.Line;
import dev.coedpilot.syntax.python.resolve.Meaning;
import dev.coedpilot.syntax.python.resolve.Meaning.Module;
import dev.coedpilot.syntax.python.resolve.Meaning.Symbol;
import dev.coedpilot.syntax.python.resolve.Modules;
import dev.coedpilot.syntax.python.resolve.Project;
import dev.coedpilot.syntax.python.tree.Import;
import dev.coedpilot.syntax.python.tree.Scope;
import dev.coedpilot.syntax.python.tree.Scopes;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Mends imports after files got other paths, by reading each import as it was meant among the old paths. */
final class FileMoves {
    private final Project before;
    private final Project now;
    private final Map<Module, FileMove> byOldModule = new LinkedHashMap<>();
    private final Map<String, FileMove> byNewPath = new LinkedHashMap<>();
    private final Map<FileMove, List<Repair>> repairs = new LinkedHashMap<>();

    /** @param uses the edits of the code that spells the module's old name */
    private record Change(FileMove move, Optional<Line> line, List<TextEdit> uses) {}

    FileMoves(Project before, Project now, List<FileMove> moves) {
        this.before = before;
        this.now = now;
        for (FileMove move : moves) {
            byOldModule.put(Modules.of(move.before().path()), move);
            byNewPath.put(move.now().path(), move);
        }
    }

    Map<FileMove, List<Repair>> repairs() {
        Set<SourceFile> files = new LinkedHashSet<>();
        byNewPath.values().forEach(move -> files.add(move.now()));
        for (Module old : byOldModule.keySet()) {
            files.addAll(now.filesWith(Modules.lastName(old.stem())));
            // `from . import a` does not spell the package's name.
            now.codebase().paths(now.language()).stream()
                    .filter(path -> path.startsWith(old.stem() + "/"))
                    .forEach(path -> now.codebase().file(path).ifPresent(files::add));
        }
        for (SourceFile file : files) {
            now.scopes(file).imports().stream()
                    .map(Import::statement)
                    .distinct()
                    .forEach(statement -> mend(file, statement));
            mendSpellings(file);
        }
        return repairs;
    }

    private void mend(SourceFile file, Node statement) {
        Map<Import, Optional<Line>> lines = new LinkedHashMap<>();
        List<Change> changes = new ArrayList<>();
        for (Import imported : Import.of(statement)) {
            changeOf(file, imported).ifPresent(change -> {
                changes.add(change);
                lines.put(imported, change.line());
            });
        }
        if (changes.isEmpty()) {
            return;
        }
        FileMove move = changes.get(0).move();
        boolean isWritable = changes.stream().allMatch(change -> change.line().isPresent());
        add(
                move,
                isWritable
                        ? new Repair(
                                file,
                                statement.span(),
                                reason(move, file),
                                new ImportEdits(now, file).replace(statement, lines),
                                changes.stream()
                                        .flatMap(change -> change.uses().stream())
                                        .toList(),
                                List.of())
                        : Repair.unresolved(file, statement.span(), reason(move, file)));
    }

    private Optional<Change> changeOf(SourceFile file, Import imported) {
        Optional<FileMove> own = Optional.ofNullable(byNewPath.get(file.path()));
        String oldPath = own.map(move -> move.before().path()).orElse(file.path());
        if (!(before.modules().find(oldPath, imported.level(), imported.moduleNames()) instanceof Module source)) {
            return Optional.empty();
        }
        Optional<Module> child = imported.member()
                .flatMap(name -> before.modules().child(source, name.text()).filter(module -> isTaken(source, module)));
        Module old = child.orElse(source);
        Module wanted = mapped(old);
        Meaning found = child.isPresent()
                ? now.names().target(file, imported)
                : now.names().module(file, imported);
        Optional<FileMove> cause = Optional.ofNullable(byOldModule.get(old)).or(() -> own);
        // A moved file's relative import may now find another module of the same name.
        boolean isCaptured = own.filter(move -> move.before()
                                .content()
                                .contains(imported.statement().text()))
                        .isPresent()
                && imported.level() > 0;
        boolean isBroken = !now.names().origin(found).equals(wanted) && (isCaptured || !isThere(found, imported));
        if (!isBroken || cause.isEmpty() || !now.modules().exists(wanted)) {
            return Optional.empty();
        }
        ImportEdits edits = new ImportEdits(now, file);
        if (imported.isFrom() && child.isEmpty()) {
            Optional<String> name = edits.nameOf(wanted, imported.level() > 0);
            return Optional.of(new Change(
                    cause.get(), name.map(from -> new Line(from, imported.item().text())), List.of()));
        }
        return Optional.of(rebind(cause.get(), edits, imported, wanted));
    }

    /** A folder that has lost its {@code __init__} has no names to give. */
    private boolean isThere(Meaning found, Import imported) {
        if (found instanceof Symbol symbol) {
            return !symbol.bindings().stream()
                    .allMatch(binding -> binding.node().equals(imported.item()));
        }
        return found instanceof Module module
                && (now.modules().pathOf(module).isPresent() || !byOldModule.containsKey(module));
    }

    /** Whether a package gives its submodule for that name, and not something of its own. */
    private boolean isTaken(Module parent, Module child) {
        return before.names()
                .origin(before.names().in(parent, Modules.lastName(child.stem())))
                .equals(child);
    }

    private Module mapped(Module old) {
        FileMove move = byOldModule.get(old);
        return move == null ? old : Modules.of(move.now().path());
    }

    /** For an import of the module itself. */
    private Change rebind(FileMove move, ImportEdits edits, Import imported, Module wanted) {
        SourceFile file = edits.file();
        String bound = imported.bound().text();
        Optional<String> absolute = now.modules().absoluteName(file.path(), wanted);
        if (!imported.isFrom() && imported.renames()) {
            return new Change(move, absolute.map(name -> new Line("", name + " as " + bound)), List.of());
        }
        if (!imported.isFrom()) {
            Optional<String> name =
                    absolute.filter(full -> isFree(file, full.split("\\.", -1)[0], bound, /* mayBePackage= */ true));
            return new Change(
                    move,
                    name.map(full -> new Line("", full)),
                    name.map(full -> respell(file, imported, imported.moduleNames(), full))
                            .orElse(List.of()));
        }
        String last = Modules.lastName(wanted.stem());
        // Others may take the name from a package, or by `__all__`.
        boolean keepsName = imported.alias().isPresent()
                || !isFree(file, last, bound, /* mayBePackage= */ false)
                || FileName.of(file.path()).stem().equals("__init__")
                || Stream.of("\"", "'").anyMatch(quote -> file.content().contains(quote + bound));
        return new Change(
                move,
                edits.binding(wanted, keepsName ? bound : last, imported.level() > 0)
                        .map(line -> imported.alias().isPresent() && line.item().equals(bound)
                                ? new Line(line.from(), imported.item().text().replaceFirst("^\\w+", last))
                                : line),
                keepsName || last.equals(bound) ? List.of() : respell(file, imported, List.of(bound), last));
    }

    private boolean isFree(SourceFile file, String name, String bound, boolean mayBePackage) {
        return name.equals(bound)
                || now.scopes(file).bindings().stream()
                        .filter(binding ->
                                binding.name().hasText(name) && !binding.scope().is(Scope.Kind.CLASS))
                        .allMatch(binding -> mayBePackage
                                && binding.imported()
                                        .filter(each -> !each.isFrom() && !each.renames())
                                        .isPresent());
    }

    /** Wherever code spells a module through the name that an import binds. */
    private List<TextEdit> respell(SourceFile file, Import imported, List<String> old, String name) {
        Scopes scopes = now.scopes(file);
        Optional<Meaning> bound = scopes.bindingAt(imported.bound()).map(Symbol::of);
        List<TextEdit> edits = new ArrayList<>();
        for (Node token : file.names(old.get(old.size() - 1))) {
            Node reference = Trees.reference(token);
            boolean isLonger = Trees.holder(reference, "attribute", "object")
                    .filter(longer -> isImported(scopes, Trees.dotted(longer)))
                    .isPresent();
            if (Trees.dotted(reference).equals(old)
                    && !isLonger
                    && scopes.importAround(token).isEmpty()
                    && bound.equals(now.names().at(file, reference.at(reference.start())).stream()
                            .findFirst())) {
                edits.add(new TextEdit(reference.span(), name));
            }
        }
        return edits;
    }

    /** Whether a dotted name starts that of an {@code import a.b}, which then answers for it. */
    private static boolean isImported(Scopes scopes, List<String> names) {
        return scopes.imports().stream()
                .anyMatch(each -> !each.isFrom()
                        && !each.renames()
                        && Collections.indexOfSubList(each.moduleNames(), names) == 0);
    }

    /** A module that is named in a string to patch or load it, or is reached through its package alone. */
    private void mendSpellings(SourceFile file) {
        byOldModule.forEach((old, move) -> {
            Optional<String> was = before.modules().absoluteName(file.path(), old);
            Optional<String> is = now.modules().absoluteName(file.path(), mapped(old));
            if (was.isEmpty() || is.isEmpty() || was.equals(is) || now.modules().exists(old)) {
                return;
            }
            List<String> names = List.of(was.get().split("\\."));
            for (Span span : file.occurrences(was.get())) {
                Node token = file.root().at(span.end() - 1);
                boolean isLoaded = token.start() == span.start()
                        && token.parent()
                                .flatMap(Trees::callWithFirst)
                                .filter(call -> Trees.lastName(call).matches("patch|setattr|import_module"))
                                .isPresent()
                        && isInnermost(token.text(), old, file);
                boolean isReached = names.size() > 1
                        && Trees.dotted(Trees.reference(token)).equals(names)
                        && !isImported(now.scopes(file), names)
                        && now.names().at(file, token).equals(List.of(Meaning.MISSING));
                if (isLoaded || isReached) {
                    add(move, Repair.of(file, reason(move, file), new TextEdit(span, is.get())));
                }
            }
        });
    }

    /** Whether no module below one that a dotted name passes through is named by it too. */
    private boolean isInnermost(String dotted, Module module, SourceFile file) {
        List<String> names = List.of(dotted.split("\\."));
        for (int count = names.size(); count > 0; count--) {
            if (before.modules().find(file.path(), 0, names.subList(0, count)) instanceof Module found) {
                return found.equals(module);
            }
        }
        return false;
    }

    private static String reason(FileMove move, SourceFile file) {
        return move.now().equals(file)
                ? "Imports by a name that was right in `" + move.before().path() + "`"
                : "Uses `" + move.before().path() + "`, which is now `"
                        + move.now().path() + "`";
    }

    private void add(FileMove move, Repair repair) {
        repairs.computeIfAbsent(move, unused -> new ArrayList<>()).add(repair);
    }
}
