package dev.coedpilot.syntax.ecmascript.fix;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.NONE;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.closest;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.ofType;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.part;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.referenceOf;
import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Fixer;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.engine.workspace.FileName;
import dev.coedpilot.syntax.ecmascript.resolve.EcmaResolver;
import dev.coedpilot.syntax.ecmascript.tree.Binding;
import dev.coedpilot.syntax.ecmascript.tree.Nodes;
import dev.coedpilot.syntax.ecmascript.tree.Specifiers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Mends the imports around declarations that went to another file. */
final class Moves {
    private final Side before;
    private final Side now;
    private final List<Fixer.Move> moves;
    private final MoveRepairs repairs;

    Moves(Side before, Side now, List<Fixer.Move> moves) {
        this.before = before;
        this.now = now;
        this.moves = moves;
        repairs = new MoveRepairs(now);
    }

    Map<Fixer.Move, List<Repair>> repairs() {
        Map<SourceFile, List<Fixer.Move>> byFile = new LinkedHashMap<>();
        for (Fixer.Move move : moves) {
            if (move.before().owner().isPresent() || move.now().owner().isPresent()) {
                move.dangling().forEach(use -> requalify(move, use));
            } else {
                Stream.concat(
                                move.dangling().stream().map(Use::file),
                                Stream.of(move.now().file()))
                        .distinct()
                        .forEach(file -> byFile.computeIfAbsent(file, unused -> new ArrayList<>())
                                .add(move));
            }
        }
        byFile.forEach((file, relevant) ->
                Specifiers.in(file).forEach(specifier -> redirect(ImportList.at(file, specifier), relevant)));
        byFile.values().stream().flatMap(List::stream).distinct().forEach(this::mendUses);
        MovedCode code = new MovedCode(before, now, moves, repairs);
        moves.forEach(code::bringImports);
        code.dropUnusedImports();
        return repairs.byMove();
    }

    private static String reason(Fixer.Move move) {
        return "Uses `" + move.now().name() + "`, which moved to `"
                + FileName.of(move.now().file().path()).name() + "`";
    }

    private Optional<Import> importOf(Fixer.Move move) {
        return Import.ofDeclared(now, move.now().file(), move.now().nameNode());
    }

    private boolean namesOldFile(Fixer.Move move, SourceFile file, Node specifier) {
        return now.targetOf(file, specifier)
                .or(() -> before.targetOf(file, specifier))
                .equals(Optional.of(move.before().file().path()));
    }

    /** Splits a list of imports or re-exports by where its names are now. */
    private void redirect(ImportList list, List<Fixer.Move> relevant) {
        SourceFile file = list.file();
        Map<Node, Fixer.Move> gone = new LinkedHashMap<>();
        for (Node entry : list.all()) {
            String name =
                    entry.equals(list.defaultName()) ? "default" : nameOf(entry).text();
            relevant.stream()
                    .filter(move -> namesOldFile(move, file, list.specifier()))
                    .filter(move -> before.resolver()
                            .exportOf(move.before().file(), move.before().nameNode())
                            .equals(Optional.of(name)))
                    .filter(move -> now.resolver().isDangling(file, (entry.isName() ? entry : nameOf(entry)).span()))
                    .findFirst()
                    .ifPresent(move -> {
                        if (file.equals(move.now().file())
                                || importOf(move)
                                        .filter(each -> each.exported().equals(name))
                                        .isPresent()) {
                            gone.put(entry, move);
                        } else {
                            repairs.add(
                                    move,
                                    Repair.unresolved(
                                            file,
                                            entry.span(),
                                            reason(move) + " and is not exported as `" + name + "`"));
                        }
                    });
        }
        if (gone.isEmpty()) {
            return;
        }
        Map<SourceFile, List<Node>> byTarget = gone.keySet().stream()
                .collect(Collectors.groupingBy(
                        entry -> requireNonNull(gone.get(entry)).now().file(),
                        LinkedHashMap::new,
                        Collectors.toList()));
        List<TextEdit> edits = new ArrayList<>(list.remove(gone.keySet()));
        List<TextEdit> support = new ArrayList<>();
        byTarget.forEach((target, entries) -> {
            String module = now.paths()
                    .specifierFor(file.path(), target.path(), list.specifier().text());

            if (target.equals(file)) {
                return;
            }
            List<TextEdit> merged = mergedInto(list, entries, target);
            if (merged.size() == entries.size()) {
                support.addAll(merged);
            } else if (entries.size() == list.all().size()) {
                edits.clear();
                edits.add(list.redirect(module));
            } else {
                support.add(list.copy(entries, module));
            }
        });
        Map.Entry<Node, Fixer.Move> first = gone.entrySet().iterator().next();
        Span at = gone.keySet().stream().map(Node::span).reduce(first.getKey().span(), Span::union);
        repairs.add(first.getValue(), new Repair(file, at, reason(first.getValue()), edits, support, List.of()));
    }

    private List<TextEdit> mergedInto(ImportList list, List<Node> entries, SourceFile target) {
        ImportWriter writer = new ImportWriter(now, list.file());
        return entries.stream()
                .filter(entry -> list.bindsAtTop() && !entry.is("object_assignment_pattern") && exists(nameOf(entry)))
                .flatMap(entry -> {
                    Node local =
                            entry.child("alias").or(() -> entry.child("value")).orElse(nameOf(entry));
                    return writer
                            .merged(new Import(
                                    local.text(),
                                    nameOf(entry).text(),
                                    target.path(),
                                    /* isOurs= */ true,
                                    "",
                                    list.isType() || holds(entry, "type")))
                            .stream();
                })
                .toList();
    }

    /** The uses that no list of imports stands between. */
    private void mendUses(Fixer.Move move) {
        boolean isIndirect = false;
        for (Use use : move.dangling()) {
            SourceFile file = use.file();
            Node token = file.root().at(use.name().start());
            Node holder = part(referenceOf(token), 0);
            if (token.isComment()) {
                continue;
            }
            if (EcmaResolver.isPlainName(token)) {
                if (now.resolver().bindingAt(file, token, token).isEmpty()) {
                    repairs.addImport(
                            move,
                            file,
                            token,
                            importOf(move)
                                    .or(() -> repairs.export(move, move.now().file(), token)),
                            reason(move));
                }
            } else if (namesOldFile(move, file, moduleOf(file, holder)) && exists(moduleOf(file, holder))) {
                leaveNamespace(move, file, token);
            } else {
                isIndirect |= !namesOldFile(move, file, specifierAround(token));
            }
        }
        if (isIndirect) {
            extendBarrels(move);
        }
    }

    private static Node specifierAround(Node token) {
        return Binding.at(token)
                .map(Binding::required)
                .filter(Nodes::exists)
                .map(Specifiers::of)
                .orElseGet(() ->
                        Specifiers.of(closest(token, around -> around.is("import_statement", "export_statement"))));
    }

    /** The specifier of {@code require("a")}, or of a name that stands for a whole module. */
    private Node moduleOf(SourceFile file, Node holder) {
        return holder.isName()
                ? now.resolver()
                        .bindingAt(file, holder, holder)
                        .filter(Binding::isImport)
                        .map(each -> specifierAround(each.name()))
                        .orElse(NONE)
                : Specifiers.of(holder);
    }

    private void leaveNamespace(Fixer.Move move, SourceFile file, Node token) {
        Node reference = referenceOf(token);
        Node holder = part(reference, 0);
        Optional<Import> wanted = importOf(move).filter(Import::isNamed);
        Optional<Binding> taken = now.resolver().bindingAt(file, token, token);
        boolean isHome = taken.filter(each ->
                        now.resolver().originOf(file, each).contains(move.now().nameNode()))
                .isPresent();
        Optional<Node> namespace = Specifiers.in(file).stream()
                .filter(each -> now.targetOf(file, each)
                        .equals(Optional.of(move.now().file().path())))
                .map(each -> ImportList.at(file, each).whole())
                .filter(statement -> !holds(statement, "type") || token.is("type_identifier"))
                .map(statement -> part(ofType(ofType(statement, "import_clause"), "namespace_import"), 0))
                .filter(name -> exists(name)
                        && now.resolver().bindingAt(file, token, name).equals(Binding.at(name)))
                .findFirst();
        TextEdit plain = new TextEdit(reference.span(), token.text());
        if (isHome) {
            repairs.add(move, Repair.of(file, reason(move), plain));
        } else if (wanted.isPresent() && !holder.isName()) {
            Node specifier = Specifiers.of(holder);
            repairs.add(
                    move,
                    Repair.of(
                            file,
                            reason(move),
                            new TextEdit(
                                    specifier.span(),
                                    now.paths()
                                            .specifierFor(
                                                    file.path(), wanted.get().module(), specifier.text()))));
        } else if (wanted.isPresent() && namespace.isPresent()) {
            repairs.add(
                    move,
                    Repair.of(
                            file,
                            reason(move),
                            new TextEdit(holder.span(), namespace.get().text())));
        } else if (wanted.isPresent() && taken.isEmpty() && !token.is("string_fragment")) {
            repairs.add(
                    move,
                    new Repair(
                            file,
                            reference.span(),
                            reason(move),
                            List.of(plain),
                            List.of(new ImportWriter(now, file).add(wanted.get())),
                            List.of()));
        } else {
            repairs.add(move, Repair.unresolved(file, token.span(), reason(move)));
        }
    }

    /** A file that passed it on by {@code export *} must go on doing so. */
    private void extendBarrels(Fixer.Move move) {
        String name = move.now().name();
        for (String path : before.paths().importersOf(move.before().file().path())) {
            now.codebase()
                    .file(path)
                    .filter(file -> !now.resolver().exports(file, name))
                    .ifPresent(file -> Specifiers.in(file).stream()
                            .map(specifier -> ImportList.at(file, specifier))
                            .filter(list -> list.whole().is("export_statement")
                                    && holds(list.whole(), "*")
                                    && namesOldFile(move, file, list.specifier()))
                            .findFirst()
                            .ifPresent(list -> repairs.add(move, reexport(move, list))));
        }
    }

    private Repair reexport(Fixer.Move move, ImportList star) {
        SourceFile file = star.file();
        String reason = "Passed on `" + move.now().name() + "`, which moved to `"
                + FileName.of(move.now().file().path()).name() + "`";
        return importOf(move)
                .filter(Import::isNamed)
                .map(wanted -> {
                    String module = now.paths()
                            .specifierFor(
                                    file.path(),
                                    wanted.module(),
                                    star.specifier().text());
                    String line = "export " + (wanted.isType() ? "type " : "") + "{ " + wanted.local() + " } from "
                            + new ImportWriter(now, file).quoted(module, wanted.module())
                            + (star.whole().text().endsWith(";") ? ";\n" : "\n");
                    return Repair.of(
                            file,
                            reason,
                            TextEdit.insert(file.wholeLines(star.whole().span()).end(), line));
                })
                .orElseGet(() -> Repair.unresolved(file, star.specifier().span(), reason + " and is not exported"));
    }

    private void requalify(Fixer.Move move, Use use) {
        Node token = use.file().root().at(use.name().start());
        Node holder = part(referenceOf(token), 0);
        Optional<Declaration> owner = move.now().owner();
        boolean isStatic =
                move.now().qualifier().contains("static") || move.now().node().is("export_statement");
        Optional<Fixer.Carried> carried = owner.filter(type -> isStatic
                        && holder.isName()
                        && !holds(ofType(move.now().node(), "accessibility_modifier"), "private", "protected"))
                .flatMap(type -> new Carrier(now)
                        .carry(
                                type.name(),
                                new Fixer.Position(type.file(), type.nameNode().start()),
                                new Fixer.Position(use.file(), token.start())));
        String reason = "Uses `" + move.now().name() + "`, which moved to `"
                + owner.map(Declaration::name)
                        .orElse(FileName.of(move.now().file().path()).name()) + "`";
        if (!token.isComment()) {
            repairs.add(
                    move,
                    carried.map(type -> new Repair(
                                    use.file(),
                                    token.span(),
                                    reason,
                                    List.of(new TextEdit(holder.span(), type.code())),
                                    type.imports(),
                                    List.of()))
                            .orElseGet(() -> Repair.unresolved(use.file(), token.span(), reason)));
        }
    }
}
