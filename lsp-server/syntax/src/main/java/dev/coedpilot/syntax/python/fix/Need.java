package dev.coedpilot.syntax.python.fix;

import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.syntax.python.fix.ImportEdits.Line;
import dev.coedpilot.syntax.python.resolve.Meaning;
import dev.coedpilot.syntax.python.resolve.Meaning.Module;
import dev.coedpilot.syntax.python.resolve.Modules;
import dev.coedpilot.syntax.python.resolve.Project;
import dev.coedpilot.syntax.python.tree.Import;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An import that a file lacks.
 *
 * @param source the module of the project that it takes a name from
 * @param isForTypes whether only type checkers need it
 */
record Need(Line line, Optional<Module> source, boolean isForTypes) {
    /** Of a name that a module has. */
    static Optional<Need> of(ImportEdits to, Module source, String item, SourceFile model) {
        boolean isRelative = model.root().parts().stream()
                .flatMap(statement -> Import.of(statement).stream())
                .anyMatch(imported -> imported.level() > 0);
        return to.nameLikeOthers(source, isRelative)
                .map(name -> new Need(new Line(name, item), Optional.of(source), /* isForTypes= */ false));
    }

    /** The same as an import of another file, which may be of another state of the project. */
    static Optional<Need> like(ImportEdits to, Project project, SourceFile file, Import imported) {
        boolean isForTypes = Trees.isTypeChecking(imported.statement());
        String item = imported.item().text();
        Meaning source = project.names().module(file, imported);
        if (!imported.isFrom() || source instanceof Meaning.Library) {
            Line line = new Line(imported.isFrom() ? imported.moduleText() : "", item);
            return Optional.of(new Need(line, Optional.empty(), isForTypes));
        }
        if (!(source instanceof Module module)
                || module.equals(Modules.of(to.file().path()))) {
            return Optional.empty();
        }
        boolean takesModule = project.names().target(file, imported) instanceof Module;
        return to.nameLikeOthers(module, imported.level() > 0)
                .map(name -> new Need(
                        new Line(name, item), takesModule ? Optional.empty() : Optional.of(module), isForTypes));
    }

    /** The edit for each, but for those that would close a cycle of imports. */
    static Map<Need, TextEdit> write(Collection<Need> needs, ImportEdits to, ImportGraph graph) {
        Module module = Modules.of(to.file().path());
        Map<Need, TextEdit> edits = new HashMap<>();
        List<Need> plain = new ArrayList<>();
        for (Need need : new LinkedHashSet<>(needs)) {
            Optional<TextEdit> guarded = need.isForTypes ? to.addForTypes(need.line) : Optional.empty();
            if (guarded.isPresent()) {
                edits.put(need, guarded.get());
            } else if (need.source
                    .filter(each -> graph.closesCycle(module, each))
                    .isEmpty()) {
                plain.add(need);
            }
        }
        to.add(plain.stream().map(Need::line).toList())
                .forEach((line, edit) ->
                        plain.stream().filter(need -> need.line.equals(line)).forEach(need -> edits.put(need, edit)));
        return edits;
    }
}
