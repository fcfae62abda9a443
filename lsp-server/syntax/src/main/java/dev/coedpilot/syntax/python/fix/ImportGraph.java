package dev.coedpilot.syntax.python.fix;

import dev.coedpilot.syntax.python.resolve.Meaning;
import dev.coedpilot.syntax.python.resolve.Meaning.Module;
import dev.coedpilot.syntax.python.resolve.Project;
import dev.coedpilot.syntax.python.tree.Import;
import dev.coedpilot.syntax.python.tree.Scope;
import dev.coedpilot.syntax.python.tree.Scopes;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which modules are loaded by loading which, once some planned imports are written. */
final class ImportGraph {
    private final Project project;
    private final Map<Module, Set<Module>> planned = new HashMap<>();
    private final Set<Import> dropped = new HashSet<>();

    ImportGraph(Project project) {
        this.project = project;
    }

    void add(Module from, Module to) {
        planned.computeIfAbsent(from, unused -> new HashSet<>()).add(to);
    }

    void drop(Import imported) {
        dropped.add(imported);
    }

    /** Whether taking a name from a module at the top of another would find it only half loaded. */
    boolean closesCycle(Module from, Module to) {
        Set<Module> seen = new HashSet<>();
        Deque<Module> open = new ArrayDeque<>(List.of(to));
        while (!open.isEmpty()) {
            Module next = open.remove();
            if (next.equals(from)) {
                return true;
            }
            if (seen.add(next)) {
                open.addAll(planned.getOrDefault(next, Set.of()));
                project.scopes(next).ifPresent(scopes -> open.addAll(loadedBy(scopes, from)));
            }
        }
        return false;
    }

    /** The importer's own packages are under way in any case. Only the names that they import may not be there yet. */
    private List<Module> loadedBy(Scopes scopes, Module importer) {
        List<Module> all = new ArrayList<>();
        for (Import imported : scopes.imports()) {
            if (!dropped.contains(imported) && runsOnLoad(scopes, imported)) {
                Meaning loaded =
                        project.names().target(scopes.file(), imported) instanceof Module module && imported.isFrom()
                                ? module
                                : project.names().module(scopes.file(), imported);
                boolean takesExport = project.names().target(scopes.file(), imported) instanceof Meaning.Symbol symbol
                        && project.names().origin(symbol) instanceof Meaning.Symbol origin
                        && !origin.equals(symbol);
                if (loaded instanceof Module module
                        && (takesExport || !importer.stem().startsWith(module.stem() + "/"))) {
                    all.add(module);
                }
            }
        }
        return all;
    }

    static boolean runsOnLoad(Scopes scopes, Import imported) {
        return !Trees.isTypeChecking(imported.statement())
                && scopes.around(imported.statement()).outwards().noneMatch(scope -> scope.is(Scope.Kind.FUNCTION));
    }
}
