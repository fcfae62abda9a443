package dev.coedpilot.syntax.ecmascript.fix;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.referenceOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.returnType;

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
import dev.coedpilot.syntax.ecmascript.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The rules of JavaScript and TypeScript. */
public final class EcmaFixer implements Fixer {
    private final Side before;
    private final Side now;
    private final Breaks breaks;

    public EcmaFixer(Language language, Codebase before, Codebase now) {
        this.before = new Side(before, language);
        this.now = new Side(now, language);
        breaks = new Breaks(this.before, this.now);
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
        Node node = ResultChanges.functionOf(function);
        String name = "`" + function.name() + "`";
        if (isAsync.test(function) && !isAsync.test(old) && !holds(node, "*")) {
            return new Awaits(breaks)
                    .after(old, function, usages, new ResultChanges(breaks, function, name + " is now async"));
        }
        if (!exists(returnType(node))) {
            return List.of();
        }
        ResultChanges changes = new ResultChanges(
                breaks,
                function,
                name + " now returns `" + returnType(node).text().replaceAll("\\s+", " ") + "`");
        return Stream.of(changes.inReturns(), changes.inFamily(usages), changes.inUses(usages.uses()))
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public List<Repair> afterDeletion(Declaration gone) {
        return new Deletions(breaks, gone).repairs();
    }

    @Override
    public List<Repair> afterAbstractMember(Declaration member) {
        Map<Node, SourceFile> lacking = now.resolver().lacking(member);
        List<Repair> repairs = new ArrayList<>();
        lacking.forEach((node, file) -> repairs.add(Stubs.repair(now, member, file, node)));
        Stream<String> types = Stream.concat(
                member.owner().map(Declaration::name).stream(),
                lacking.keySet().stream()
                        .map(Nodes::nameOf)
                        .filter(Nodes::exists)
                        .map(Node::text));
        repairs.addAll(breaks.handovers(member, types, Stubs.reasonFor(member)));
        return repairs;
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
