package dev.coedpilot.syntax.ecmascript.fix;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.referenceOf;

import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Fixer;
import dev.coedpilot.engine.syntax.Language;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.Signature;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.engine.syntax.Use;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The rules of JavaScript and TypeScript. */
public final class EcmaFixer implements Fixer {
    private final Side before;
    private final Side now;

    public EcmaFixer(Language language, Codebase before, Codebase now) {
        this.before = new Side(before, language);
        this.now = new Side(now, language);
    }

    @Override
    public Optional<Carried> carry(String code, Position from, Position to) {
        return new Carrier(now).carry(code, from, to);
    }

    @Override
    public Optional<String> omittedArgument() {
        return Optional.of("undefined");
    }

    @Override
    public boolean ignoresSurplusArguments() {
        return true;
    }

    @Override
    public Map<Move, List<Repair>> afterMoves(List<Move> moves) {
        return new Moves(before, now, moves).repairs();
    }

    @Override
    public Map<FileMove, List<Repair>> afterFileMoves(List<FileMove> moves) {
        return new FileMoves(before, now).after(moves);
    }

    @Override
    public List<Repair> afterFileDeletion(SourceFile gone) {
        return new FileMoves(before, now).afterDeletion(gone);
    }

    @Override
    public List<Repair> afterResultChange(Declaration old, Declaration function, Usages usages) {
        Predicate<Declaration> isAsync =
                each -> each.signature().filter(Signature::isAsync).isPresent();
        if (isAsync.test(function) && !isAsync.test(old) && !holds(ResultChanges.functionOf(function), "*")) {
            return new Awaits(before, now).after(old, function, usages);
        }
        return new ResultChanges(now, old, function).repairs(usages);
    }

    @Override
    public List<Repair> afterAbstractMember(Declaration member) {
        return now.resolver().lacking(member).entrySet().stream()
                .map(entry -> Stubs.repair(now, member, entry.getValue(), entry.getKey()))
                .toList();
    }

    @Override
    public boolean breaksReference(Use reference, Declaration old, Declaration function) {
        Node name = reference.file().root().at(reference.name().start());
        return now.resolver().misfitsIn(reference.file()).isWrongCallback(referenceOf(name));
    }

    @Override
    public Optional<List<TextEdit>> afterRemoving(SourceFile file, List<Span> removed) {
        return UnusedImports.after(now, file, removed);
    }
}
