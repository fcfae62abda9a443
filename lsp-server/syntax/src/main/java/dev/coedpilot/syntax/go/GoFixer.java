package dev.coedpilot.syntax.go;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Fixer;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.Repair.Offer;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.engine.workspace.FileName;
import dev.coedpilot.syntax.go.Contexts.Flow;
import dev.coedpilot.syntax.go.Meaning.Declared;
import dev.coedpilot.syntax.go.Meaning.Imported;
import dev.coedpilot.syntax.go.Meaning.Other;
import dev.coedpilot.syntax.go.Type.External;
import dev.coedpilot.syntax.go.Type.Func;
import dev.coedpilot.syntax.go.Type.Named;
import dev.coedpilot.syntax.go.Type.Pointer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Go's rules for what a change breaks. */
record GoFixer(Program before, Program now, Families families) implements Fixer {
    @Override
    public Optional<Carried> carry(String code, Position from, Position to) {
        return new Carrier(now).carry(code, from, to);
    }

    @Override
    public boolean hasExactSignatures() {
        return true;
    }

    @Override
    public boolean takeOtherTypes(Declaration one, Declaration other) {
        return now.types.of(one) instanceof Func first
                && now.types.of(other) instanceof Func second
                && Type.of(first.parameters()).differsFrom(Type.of(second.parameters()));
    }

    @Override
    public boolean isCalledFromOutside(Declaration function) {
        String entries =
                function.file().path().endsWith("_test.go") ? "main|init|(Test|Benchmark|Fuzz|Example).*" : "main|init";
        return function.qualifier().isEmpty() ? function.name().matches(entries) : families.isDictated(function);
    }

    /** What a library wants is not known. The standard one took the old signature, so it takes no other. */
    @Override
    public boolean breaksReference(Use reference, Declaration old, Declaration function) {
        SourceFile file = reference.file();
        Node value = Trees.reference(file.root().at(reference.name().start()));
        Type expected = now.types.underlying(now.contexts.expected(file, value));
        if (expected instanceof Func) {
            return expected.differsFrom(now.types.of(file, value));
        }
        Optional<String> library = expected instanceof External external
                ? Optional.of(external.path())
                : Trees.callee(Trees.parent(Trees.parent(value)))
                        .flatMap(Trees::lastName)
                        .flatMap(callee -> now.names.libraryOf(file, callee));
        String line = file.text().line(file.lineOf(value.start()));
        return library.filter(Library::isStandard).isPresent()
                && before.types.of(old).differsFrom(now.types.of(function))
                && before.codebase
                        .snapshot()
                        .find(file.path())
                        .filter(text -> text.lines().contains(line))
                        .isPresent();
    }

    @Override
    public Map<Move, List<Repair>> afterMoves(List<Move> moves) {
        return Moves.ofDeclarations(before, now, moves);
    }

    @Override
    public Map<FileMove, List<Repair>> afterFileMoves(List<FileMove> moves) {
        return Moves.ofFiles(before, now, moves);
    }

    @Override
    public List<Repair> afterFileDeletion(SourceFile gone) {
        String folder = FileName.folder(gone.path());
        if (!now.packages.pathsIn(folder).isEmpty()
                || !before.packages.pathsIn(folder).get(0).equals(gone.path())) {
            return List.of();
        }
        return now.importersOf(folder).stream()
                .flatMap(file -> now.packages.imports(file).stream()
                        .filter(each -> each.folder().equals(Optional.of(folder)))
                        .map(each -> Repair.unresolved(
                                file, each.spec().span(), "Imports `" + each.path() + "`, which was deleted")))
                .toList();
    }

    @Override
    public List<Repair> afterResultChange(Declaration old, Declaration function, Usages usages) {
        return new ResultChanges(now, old, function).find(usages, families);
    }

    /** A type does not say what it implements, so what breaks is each place that uses it as the interface. */
    @Override
    public List<Repair> afterAbstractMember(Declaration method) {
        Set<Declaration> lacking = new HashSet<>();
        Set<SourceFile> seen = new LinkedHashSet<>(families.near(now.members.receiver(method)));
        Deque<SourceFile> open = new ArrayDeque<>(seen);
        List<Repair> repairs = new ArrayList<>();
        while (!open.isEmpty()) {
            for (Flow flow : now.contexts.flows(open.pop())) {
                if (families.asks(flow, method)
                        && now.contexts.source(flow).pointee() instanceof Named named
                        && now.members.select(method.file(), named, method.name()) == Other.MISSING) {
                    Declaration type = named.declaration();
                    String lacks = " lacks the method `" + method.name() + "`";
                    if (lacking.add(type)) {
                        boolean isPointer = now.contexts.source(flow) instanceof Pointer;
                        Offer[] stub = stub(type, isPointer, method).stream().toArray(Offer[]::new);
                        repairs.add(Repair.unresolved(
                                type.file(), type.nameNode().span(), "`" + type.name() + "`" + lacks, stub));
                        families.near(named).stream().filter(seen::add).forEach(open::add);
                    }

                    repairs.add(
                            Repair.unresolved(flow.file(), flow.start(), "Uses `" + type.name() + "`, which" + lacks));
                }
            }
        }
        return repairs;
    }

    private Optional<Offer> stub(Declaration type, boolean isPointer, Declaration method) {
        SourceFile file = type.file();
        if (!now.isTopLevel(type) || now.members.isInterface(now.types.of(type))) {
            return Optional.empty();
        }
        int end = file.wholeLines(type.nameNode()
                        .ancestor("type_declaration")
                        .orElse(type.node())
                        .span())
                .end();
        List<String> variables =
                now.types.variables(type).stream().map(Declaration::name).toList();
        String receiver = (isPointer ? "*" : "")
                + type.name()
                + (variables.isEmpty() ? "" : "[" + String.join(", ", variables) + "]");
        String signature = "func" + method.node().text().substring(method.name().length());
        return carry(signature, new Position(method.file(), method.nameNode().start()), new Position(file, 0))
                .map(carried -> {
                    List<TextEdit> edits = new ArrayList<>(carried.imports());
                    edits.add(TextEdit.insert(
                            end,
                            "\nfunc (" + receiver + ") " + method.name()
                                    + carried.code().substring("func".length())
                                    + " {\n\tpanic(\"not implemented\")\n}\n"));
                    return new Offer("Add a stub of `" + method.name() + "`", edits);
                });
    }

    @Override
    public Optional<List<TextEdit>> afterRemoving(SourceFile file, List<Span> removed) {
        Set<Node> gone = removed.stream()
                .flatMap(span -> file.root().tokensIn(span).stream())
                .filter(Node::isName)
                .collect(Collectors.toCollection(LinkedHashSet::new));
        ImportEdits imports = new ImportEdits(now, file);
        Set<Meaning> seen = new HashSet<>();
        for (Node name : gone) {
            Meaning meaning = now.names.meaning(file, name);
            if (!seen.add(meaning)) {
                continue;
            }
            if (meaning instanceof Imported imported && gone.containsAll(now.names.usesOf(file, imported.imported()))) {
                imports.remove(imported.imported());
            } else if (meaning instanceof Declared declared
                    && mustBeRead(declared.target())
                    && !gone.contains(declared.target().nameNode())
                    && file.names(name.text()).stream()
                            .noneMatch(other -> !gone.contains(other)
                                    && isRead(other)
                                    && now.names.meaning(file, other).equals(meaning))) {
                return Optional.empty();
            }
        }
        return Optional.of(imports.edits());
    }

    private boolean mustBeRead(Declaration variable) {
        return variable.kind() == Kind.VARIABLE
                && !now.isTopLevel(variable)
                && !Trees.parent(variable.nameNode()).is("const_spec", "parameter_declaration");
    }

    private static boolean isRead(Node name) {
        Node parent = Trees.parent(name);
        boolean isTarget = parent.is("expression_list")
                && (parent.field().equals("left") || parent.field().equals("alias"));
        return !name.field().equals("name")
                && !(isTarget && Trees.parent(parent).childOfType("=", ":=").isPresent());
    }
}
