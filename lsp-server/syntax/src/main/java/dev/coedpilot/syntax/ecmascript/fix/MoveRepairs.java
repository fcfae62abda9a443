package dev.coedpilot.syntax.ecmascript.fix;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.inField;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;

import dev.coedpilot.engine.syntax.Fixer;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.syntax.ecmascript.tree.Binding;
import dev.coedpilot.syntax.ecmascript.tree.Specifiers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The repairs of several moves, as they are found. */
final class MoveRepairs {
    private final Side now;
    private final Map<Fixer.Move, List<Repair>> repairs = new LinkedHashMap<>();
    private final Set<List<String>> imported = new HashSet<>();
    private final Set<Binding> exported = new HashSet<>();

    MoveRepairs(Side now) {
        this.now = now;
    }

    Map<Fixer.Move, List<Repair>> byMove() {
        return repairs;
    }

    void add(Fixer.Move move, Repair repair) {
        repairs.computeIfAbsent(move, unused -> new ArrayList<>()).add(repair);
    }

    /**
     * Exports a top-level declaration for another file. Empty where that is a decision: a barrel would publish it, or the
     * other file assigns to it.
     *
     * @param name a use of it in that other file
     */
    Optional<Import> export(Fixer.Move move, SourceFile home, Node name) {
        List<Binding> bindings = home.names(name.text()).stream()
                .flatMap(each -> Binding.at(each).stream())
                .filter(each -> each.scope().equals(home.root()))
                .toList();
        boolean isPlain = !bindings.isEmpty()
                && bindings.stream()
                        .allMatch(each -> !each.isImport()
                                && parent(each.statement()).equals(home.root())
                                && !each.statement().is("export_statement", "ambient_declaration")
                                && nameOf(each.declarer()).equals(each.name())
                                && (!each.declarer().is("variable_declarator")
                                        || each.statement().parts().size() == 1)
                                && !holds(each.declarer(), "decorator"));
        if (!isPlain
                || isAssigned(name)
                || !holds(move.before().file().root(), "import_statement", "export_statement")
                || now.resolver().exports(home, name.text())
                || isPublished(home)) {
            return Optional.empty();
        }
        if (exported.add(bindings.get(0))) {
            bindings.forEach(each -> add(
                    move,
                    Repair.of(
                            home,
                            "Declares `" + name.text() + "`, which another file now needs",
                            TextEdit.insert(each.statement().start(), "export "))));
        }
        return Optional.of(new Import(
                name.text(),
                name.text(),
                home.path(),
                /* isOurs= */ true,
                "",
                bindings.stream().allMatch(each -> each.space() == Binding.Space.TYPE)));
    }

    private boolean isPublished(SourceFile home) {
        return now.paths().importersOf(home.path()).stream()
                .flatMap(path -> now.codebase().file(path).stream())
                .anyMatch(file -> Specifiers.in(file).stream().anyMatch(specifier -> {
                    Node statement = ImportList.at(file, specifier).whole();
                    return statement.is("export_statement")
                            && holds(statement, "*", "namespace_export")
                            && now.targetOf(file, specifier).equals(Optional.of(home.path()));
                }));
    }

    private static boolean isAssigned(Node use) {
        return inField(use, "left", "assignment_expression", "augmented_assignment_expression")
                || parent(use).is("update_expression");
    }

    /** One import serves every use of a name in a file. */
    void addImport(Fixer.Move move, SourceFile file, Node use, Optional<Import> wanted, String reason) {
        if (wanted.isEmpty()) {
            add(move, Repair.unresolved(file, use.span(), reason + " and is not exported"));
        } else if (isAssigned(use)) {
            add(move, Repair.unresolved(file, use.span(), reason + " and cannot be assigned from another file"));
        } else if (imported.add(List.of(file.path(), use.text()))) {
            add(move, Repair.of(file, reason, new ImportWriter(now, file).add(wanted.get())));
        }
    }
}
