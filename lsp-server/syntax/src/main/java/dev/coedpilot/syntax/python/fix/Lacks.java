package dev.coedpilot.syntax.python.fix;

import dev.coedpilot.engine.syntax.Fixer.Move;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.Repair.Offer;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.syntax.python.resolve.Modules;
import dev.coedpilot.syntax.python.resolve.Project;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The names that moves have left without an import, and how each can get one without a cycle that would fail. */
final class Lacks {
    static final String CIRCULAR = "; importing it here would make a cycle of imports";

    private final Project project;
    private final ImportGraph graph;
    private final Map<SourceFile, List<Lack>> byFile = new LinkedHashMap<>();

    record Lack(Move move, SourceFile file, Span name, Need need, String reason) {
        Node token() {
            return file.root().at(name.start());
        }

        /** Whether it is in annotations that were not evaluated where they stood, and would be now. */
        boolean losesDeferral() {
            return file.equals(move.now().file())
                    && Trees.defersAnnotations(move.before().file())
                    && !Trees.defersAnnotations(file)
                    && move.now().node().subtree().stream().anyMatch(node -> node.is("type"));
        }
    }

    Lacks(Project project, ImportGraph graph) {
        this.project = project;
        this.graph = graph;
    }

    void add(Lack lack) {
        byFile.computeIfAbsent(lack.file(), unused -> new ArrayList<>()).add(lack);
    }

    Map<Lack, Repair> repairs() {
        // Those that must run are planned first, so that annotations give way to them.
        byFile.forEach((file, lacks) -> evaluated(file, lacks).forEach(need -> plan(file, need)));
        Map<Lack, Repair> repairs = new LinkedHashMap<>();
        byFile.forEach((file, lacks) -> repair(file, lacks, repairs));
        return repairs;
    }

    private static Set<Need> evaluated(SourceFile file, List<Lack> lacks) {
        boolean defers = Trees.defersAnnotations(file) || gainsDeferral(lacks);
        return lacks.stream()
                .filter(lack -> !lack.need().isForTypes()
                        && (Carrier.isEvaluated(lack.token(), defers) || isExport(lack.token())))
                .map(Lack::need)
                .collect(Collectors.toSet());
    }

    private static boolean isExport(Node token) {
        return Trees.statement(token).text().startsWith("__all__");
    }

    private static boolean gainsDeferral(List<Lack> lacks) {
        return lacks.stream().anyMatch(Lack::losesDeferral);
    }

    private void plan(SourceFile file, Need need) {
        need.source().ifPresent(source -> graph.add(Modules.of(file.path()), source));
    }

    private void repair(SourceFile file, List<Lack> lacks, Map<Lack, Repair> repairs) {
        Set<Need> evaluated = evaluated(file, lacks);
        Map<Need, Need> chosen = new LinkedHashMap<>();
        for (Need need : lacks.stream().map(Lack::need).distinct().toList()) {
            if (!need.isForTypes() && !need.closesCycle(file, graph)) {
                plan(file, need);
                chosen.put(need, need);
            } else if (!evaluated.contains(need)) {
                chosen.put(need, need.forTypes(true));
            }
        }
        ImportEdits edits = new ImportEdits(project, file);
        Map<Need, List<TextEdit>> written = Need.write(
                chosen.values(), edits, gainsDeferral(lacks) ? List.of(edits.deferAnnotations()) : List.of());
        for (Lack lack : lacks) {
            // The name is what is broken, though only the import changes.
            List<TextEdit> same = List.of(new TextEdit(lack.name(), file.content(lack.name())));
            repairs.put(
                    lack,
                    Optional.ofNullable(chosen.get(lack.need()))
                            .map(written::get)
                            .map(imports -> new Repair(file, lack.name(), lack.reason(), same, imports, List.of()))
                            .orElseGet(() -> new Repair(
                                    file,
                                    lack.name(),
                                    lack.reason() + CIRCULAR,
                                    List.of(),
                                    List.of(),
                                    localImport(lack))));
        }
    }

    /** It works unless the function is called while its module is being loaded. */
    private static List<Offer> localImport(Lack lack) {
        SourceFile file = lack.file();
        Node statement = Trees.statement(lack.token());
        String indent = file.indentAt(statement.start());
        boolean startsLine = file.wholeLines(statement.span()).start() + indent.length() == statement.start();
        return startsLine
                        && statement
                                .ancestor(Trees.FUNCTION, Trees.CLASS)
                                .filter(up -> up.is(Trees.FUNCTION))
                                .isPresent()
                ? List.of(new Offer(
                        "Import it inside the function",
                        List.of(TextEdit.insert(
                                statement.start(), lack.need().line().text() + "\n" + indent))))
                : List.of();
    }
}
