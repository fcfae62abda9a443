package dev.coedpilot.syntax.ecmascript.fix;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.inField;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;

import dev.coedpilot.engine.syntax.Fixer;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.SourceFile;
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

    MoveRepairs(Side now) {
        this.now = now;
    }

    Map<Fixer.Move, List<Repair>> byMove() {
        return repairs;
    }

    void add(Fixer.Move move, Repair repair) {
        repairs.computeIfAbsent(move, unused -> new ArrayList<>()).add(repair);
    }

    /** One import serves every use of a name in a file. */
    void addImport(Fixer.Move move, SourceFile file, Node use, Optional<Import> wanted, String reason) {
        if (wanted.isEmpty()) {
            add(move, Repair.unresolved(file, use.span(), reason + " and is not exported"));
        } else if (inField(use, "left", "assignment_expression", "augmented_assignment_expression")
                || parent(use).is("update_expression")) {
            add(move, Repair.unresolved(file, use.span(), reason + " and cannot be assigned from another file"));
        } else if (imported.add(List.of(file.path(), use.text()))) {
            add(move, Repair.of(file, reason, new ImportWriter(now, file).add(wanted.get())));
        }
    }
}
