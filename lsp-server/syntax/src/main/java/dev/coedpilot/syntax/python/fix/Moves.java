package dev.coedpilot.syntax.python.fix;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Fixer.Move;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.syntax.python.fix.ImportEdits.Line;
import dev.coedpilot.syntax.python.resolve.Meaning;
import dev.coedpilot.syntax.python.resolve.Meaning.Module;
import dev.coedpilot.syntax.python.resolve.Meaning.Symbol;
import dev.coedpilot.syntax.python.resolve.Mention;
import dev.coedpilot.syntax.python.resolve.Modules;
import dev.coedpilot.syntax.python.resolve.Project;
import dev.coedpilot.syntax.python.tree.Binding;
import dev.coedpilot.syntax.python.tree.Import;
import dev.coedpilot.syntax.python.tree.Scope;
import dev.coedpilot.syntax.python.tree.Scopes;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Mends the imports after declarations went to other modules. All are planned first, as together they may close a cycle. */
final class Moves {
    private final Project before;
    private final Project now;
    private final List<Move> moves;
    private final ImportGraph graph;
    private final Map<Move, List<Repair>> repairs = new LinkedHashMap<>();
    private final Map<Node, Map<Import, Retarget>> statements = new LinkedHashMap<>();
    private final Lacks lacks;

    private record Retarget(Move move, SourceFile file) {}

    Moves(Project before, Project now, List<Move> moves) {
        this.before = before;
        this.now = now;
        this.moves = moves;
        graph = new ImportGraph(now);
        lacks = new Lacks(now, graph);
    }

    Map<Move, List<Repair>> repairs() {
        for (Move move : moves) {
            boolean isImportable = Stream.of(move.before(), move.now())
                            .allMatch(each -> each.owner().isEmpty())
                    && move.before().name().equals(move.now().name());
            for (Use use : move.dangling()) {
                if (use.role() == Use.Role.DOC) {
                    continue;
                }
                if (isImportable) {
                    plan(move, use);
                } else {
                    add(move, Repair.unresolved(use.file(), use.name(), reason(move)));
                }
            }
            planOwnImports(move);
        }
        lacks.repairs().forEach((lack, repair) -> add(lack.move(), repair));
        statements.forEach(this::retarget);
        return repairs;
    }

    private void plan(Move move, Use use) {
        SourceFile file = use.file();
        Scopes scopes = now.scopes(file);
        Node token = file.root().at(use.name().start());
        Optional<Import> imported = scopes.importAround(token);
        if (imported.isPresent()) {
            if (now.names().target(file, imported.get()) instanceof Meaning.Missing) {
                statements
                        .computeIfAbsent(imported.get().statement(), unused -> new LinkedHashMap<>())
                        .put(imported.get(), new Retarget(move, file));
                graph.drop(imported.get());
                if (ImportGraph.runsOnLoad(scopes, imported.get())
                        && !file.equals(move.now().file())) {
                    graph.add(Modules.of(file.path()), target(move));
                }
            }
            return;
        }
        List<Meaning> meanings = token.isName()
                ? now.names().at(file, token)
                : Mention.at(now, file, use.name()).map(Mention::meanings).orElse(List.of());
        if (meanings.stream().anyMatch(each -> each instanceof Symbol)) {
            // It goes through an import, which is mended itself.
            return;
        }
        Optional<Node> qualifier = Trees.reference(token).child("object");
        boolean isPlain = token.isName()
                || use.role() == Use.Role.IMPORT
                || (token.parent().filter(Mention::isType).isPresent()
                        && !file.content().startsWith(".", use.name().start() - 1));
        Optional<Need> need = Need.of(
                new ImportEdits(now, file),
                target(move),
                move.now().name(),
                move.now().file());
        if (qualifier.isPresent()) {
            add(move, requalify(move, file, token, qualifier.get()));
        } else if (isPlain && need.isPresent()) {
            lacks.add(new Lacks.Lack(move, file, use.name(), need.get(), reason(move)));
        } else {
            add(move, Repair.unresolved(file, use.name(), reason(move)));
        }
    }

    /** {@code old.name} becomes {@code new.name}. */
    private Repair requalify(Move move, SourceFile file, Node name, Node qualifier) {
        Scope scope = now.scopes(file).around(name);
        Span span = new Span(
                qualifier.tokens().stream()
                        .filter(Node::isName)
                        .findFirst()
                        .orElse(qualifier)
                        .start(),
                name.end());
        Function<String, Meaning> meaning =
                word -> now.names().origin(now.names().plain(scope, word, name.start()));
        if (file.equals(move.now().file())) {
            return meaning.apply(name.text()).equals(new Symbol(now.scopes(file).module(), name.text()))
                    ? Repair.of(file, reason(move), new TextEdit(span, name.text()))
                    : Repair.unresolved(file, span, reason(move));
        }
        Optional<String> known = now.scopes(file).imports().stream()
                .filter(each -> !each.isStar() && !Trees.isTypeChecking(each.statement()))
                .map(each -> each.bound().text())
                .filter(word -> meaning.apply(word).equals(target(move)))
                .findFirst();
        if (known.isPresent()) {
            return Repair.of(file, reason(move), new TextEdit(span, known.get() + "." + name.text()));
        }
        ImportEdits edits = new ImportEdits(now, file);
        List<String> old = Trees.dotted(qualifier);
        Optional<String> dotted = now.modules()
                .absoluteName(file.path(), target(move))
                .filter(full -> old.size() > 1 && full.startsWith(old.get(0) + "."));
        String last = Modules.lastName(target(move).stem());
        boolean isRelative = now.scopes(file).imports().stream().anyMatch(each -> each.level() > 0);
        Optional<Line> line = dotted.map(full -> new Line("", full))
                .or(() -> edits.binding(target(move), last, isRelative)
                        .filter(unused -> meaning.apply(last) instanceof Meaning.Missing));
        return line.map(needed -> new Repair(
                        file,
                        span,
                        reason(move),
                        List.of(new TextEdit(span, dotted.orElse(last) + "." + name.text())),
                        has(file, needed) ? List.of() : List.of(edits.add(needed)),
                        List.of()))
                .orElseGet(() -> Repair.unresolved(file, span, reason(move)));
    }

    private boolean has(SourceFile file, Line line) {
        return now.scopes(file).imports().stream()
                .anyMatch(each -> !each.isFrom()
                        && each.item().hasText(line.item())
                        && ImportGraph.runsOnLoad(now.scopes(file), each));
    }

    /** What the moved code found in its old module and does not in the new one. */
    private void planOwnImports(Move move) {
        SourceFile file = move.now().file();
        Scopes scopes = now.scopes(file);
        Scope old = before.scopes(move.before().file()).module();
        for (Span span : Carrier.readNames(scopes, move.now().node())) {
            String name = file.content(span);
            Meaning found = now.names().plain(scopes.around(file.root().at(span.start())), name, span.start());
            boolean isLost = found instanceof Meaning.Missing || found instanceof Meaning.Library;
            boolean isOnlyNamed = Carrier.isOnlyForTypes(found)
                    && !Carrier.isOnlyForTypes(before.names().plain(old, name, 0))
                    && old.binds(name)
                    && !Trees.isTypeChecking(move.now().node())
                    && isRun(file.root().at(span.start()));
            if (isOnlyNamed) {
                add(
                        move,
                        Repair.unresolved(
                                file, span, "Needs `" + name + "`, which is imported here only for type checkers"));
            } else if (isLeftBehind(found, old, move)) {
                add(
                        move,
                        Repair.unresolved(
                                file,
                                span,
                                "Sets the global `" + name + "`, which stayed in `"
                                        + move.before().file().path() + "`"));
            } else if (isLost && before.names().plain(old, name, 0) instanceof Symbol symbol) {
                String reason =
                        "Needs `" + name + "`, which `" + move.before().file().path() + "` had in scope";
                List<Optional<Need>> needs =
                        needs(new ImportEdits(now, file), symbol, move.now().node());
                if (needs.contains(Optional.<Need>empty())) {
                    add(move, Repair.unresolved(file, span, reason));
                } else {
                    needs.forEach(need -> lacks.add(new Lacks.Lack(move, file, span, need.orElseThrow(), reason)));
                }
            }
        }
    }

    /** An import cannot share a variable that is assigned through {@code global}. */
    private static boolean isLeftBehind(Meaning found, Scope old, Move move) {
        return found instanceof Symbol symbol
                && symbol.scope().is(Scope.Kind.MODULE)
                && symbol.bindings().stream()
                        .allMatch(each ->
                                move.now().node().span().contains(each.name().span()))
                && old.bindings(symbol.name()).stream()
                        .anyMatch(each -> each.form() == Binding.Form.TARGET
                                && !move.before()
                                        .node()
                                        .span()
                                        .contains(each.name().span()))
                && !symbol.name().equals(move.now().name());
    }

    private static boolean isRun(Node token) {
        return token.isName() && token.ancestor("type").isEmpty();
    }

    private List<Optional<Need>> needs(ImportEdits to, Symbol symbol, Node code) {
        SourceFile old = symbol.scope().file();
        Optional<Move> moved = moves.stream()
                .filter(other -> before.bindingOf(other.before())
                        .map(Symbol::of)
                        .equals(Optional.of(before.names().origin(symbol))))
                .filter(other -> other.now().name().equals(symbol.name()))
                .findFirst();
        if (moved.isPresent()) {
            return List.of(Need.of(to, target(moved.get()), symbol.name(), old));
        }
        if (before.names().isImported(symbol)) {
            // `import a.b` and `import a.c` both bind `a`.
            List<Import> all = symbol.bindings().stream()
                    .flatMap(each -> each.imported().stream())
                    .toList();
            List<Import> used = all.stream()
                    .filter(each ->
                            !each.isFrom() && code.text().contains(each.item().text()))
                    .toList();
            return (used.isEmpty() ? all.subList(0, 1) : used)
                    .stream().map(each -> Need.like(to, before, old, each)).toList();
        }
        Module source = Modules.of(old.path());
        return List.of(Need.of(to, source, symbol.name(), old)
                .filter(unused -> now.names().in(source, symbol.name()) instanceof Symbol));
    }

    private void retarget(Node statement, Map<Import, Retarget> items) {
        Retarget first = items.values().iterator().next();
        SourceFile file = first.file();
        ImportEdits edits = new ImportEdits(now, file);
        Map<Import, Optional<Line>> changes = new LinkedHashMap<>();
        items.forEach((imported, item) -> {
            Module target = target(item.move());
            Optional<String> name = edits.nameOf(target, imported.level() > 0);
            boolean isHome = file.equals(item.move().now().file());
            if (isHome ? imported.renames() : name.isEmpty()) {
                add(item.move(), Repair.unresolved(file, imported.item().span(), reason(item.move())));
            } else if (isHome) {
                changes.put(imported, Optional.empty());
            } else if (ImportGraph.runsOnLoad(now.scopes(file), imported)
                    && graph.closesCycle(Modules.of(file.path()), target)) {
                add(item.move(), Repair.unresolved(file, imported.item().span(), reason(item.move()) + Lacks.CIRCULAR));
            } else {
                changes.put(
                        imported,
                        name.map(from -> new Line(from, imported.item().text())));
            }
        });
        changes.keySet().stream().findFirst().ifPresent(imported -> {
            Move move = items.getOrDefault(imported, first).move();
            add(
                    move,
                    new Repair(
                            file,
                            statement.span(),
                            reason(move),
                            edits.replace(statement, changes),
                            List.of(),
                            List.of()));
        });
    }

    private static Module target(Move move) {
        return Modules.of(move.now().file().path());
    }

    private static String reason(Move move) {
        String place = move.now()
                .owner()
                .map(Declaration::name)
                .orElse(move.now().file().path());
        return "Uses `" + move.before().name() + "`, which moved to `" + place + "`";
    }

    private void add(Move move, Repair repair) {
        repairs.computeIfAbsent(move, unused -> new ArrayList<>()).add(repair);
    }
}
