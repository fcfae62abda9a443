package dev.coedpilot.syntax.python.fix;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Fixer;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.Signature;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.engine.workspace.FileName;
import dev.coedpilot.syntax.python.resolve.Meaning;
import dev.coedpilot.syntax.python.resolve.Meaning.Module;
import dev.coedpilot.syntax.python.resolve.Modules;
import dev.coedpilot.syntax.python.resolve.Project;
import dev.coedpilot.syntax.python.tree.Import;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Python's rules for a change. */
public final class PythonFixer implements Fixer {
    private final Project before;
    private final Project now;

    public PythonFixer(Project before, Project now) {
        this.before = before;
        this.now = now;
    }

    @Override
    public boolean isCalledFromOutside(Declaration function) {
        return (FileName.isTest(function.file().path()) && function.name().startsWith("test"))
                || (function.kind() != Declaration.Kind.CONSTRUCTOR && Trees.isDunder(function.name()));
    }

    @Override
    public boolean suppliesUndeclared(SourceFile module, String name) {
        return now.scopes(module).module().binds("__getattr__")
                && !(now.names().in(Modules.of(module.path()), name) instanceof Meaning.Missing);
    }

    @Override
    public Optional<Carried> carry(String code, Position from, Position to) {
        return new Carrier(now).carry(code, from, to);
    }

    @Override
    public Map<Move, List<Repair>> afterMoves(List<Move> moves) {
        return new Moves(before, now, moves).repairs();
    }

    @Override
    public Map<FileMove, List<Repair>> afterFileMoves(List<FileMove> moves) {
        return new FileMoves(before, now, moves).repairs();
    }

    @Override
    public List<Repair> afterFileDeletion(SourceFile deleted) {
        Module module = Modules.of(deleted.path());
        if (now.modules().exists(module)) {
            return List.of();
        }
        return now.filesWith(Modules.lastName(module.stem())).stream()
                .flatMap(file -> now.scopes(file).imports().stream()
                        .filter(imported -> needs(file, imported, module))
                        .map(imported -> Repair.unresolved(
                                file, imported.item().span(), "Imports `" + deleted.path() + "`, which was deleted")))
                .toList();
    }

    /** A name that is taken from it counts only if nothing else shows it to be missing. */
    private boolean needs(SourceFile file, Import imported, Module gone) {
        if (!(before.modules().find(file.path(), imported.level(), imported.moduleNames()) instanceof Module source)) {
            return false;
        }
        Meaning found = now.names().target(file, imported);
        if (source.equals(gone) && now.names().module(file, imported) instanceof Module) {
            return false;
        }
        return imported.member()
                .map(name -> source.equals(gone)
                        ? found instanceof Meaning.Library
                                || !(before.names().in(gone, name.text()) instanceof Meaning.Symbol symbol)
                                || before.names().isImported(symbol)
                        : before.modules().child(source, name.text()).equals(Optional.of(gone))
                                && !(now.names().origin(found) instanceof Meaning.Symbol)
                                && !(now.names().origin(found) instanceof Module))
                .orElse(source.equals(gone));
    }

    @Override
    public List<Repair> afterResultChange(Declaration old, Declaration function, Usages usages) {
        List<Repair> all = new ArrayList<>(new Results(now, old, function).repairs(usages));
        if (!old.signature().map(Signature::isAsync).equals(function.signature().map(Signature::isAsync))) {
            all.addAll(new Awaiting(now, function).repairs(usages));
        }
        return all;
    }

    @Override
    public List<Repair> afterDeletion(Declaration gone) {
        return new Deletions(before, now, gone).repairs();
    }

    @Override
    public boolean breaksReference(Use reference, Declaration old, Declaration function) {
        return new References(now, reference.file())
                .refuse(reference.file().root().at(reference.name().start()), old, function);
    }

    @Override
    public List<Repair> afterAbstractMember(Declaration member) {
        return now.bindingOf(member)
                .map(binding -> new AbstractMembers(now, binding).repairs())
                .orElse(List.of());
    }
}
