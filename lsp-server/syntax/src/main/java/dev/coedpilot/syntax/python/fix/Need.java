package dev.coedpilot.syntax.python.fix;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.syntax.python.fix.ImportEdits.Line;
import dev.coedpilot.syntax.python.resolve.Meaning;
import dev.coedpilot.syntax.python.resolve.Meaning.Module;
import dev.coedpilot.syntax.python.resolve.Modules;
import dev.coedpilot.syntax.python.resolve.Project;
import dev.coedpilot.syntax.python.tree.Import;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * An import that a file lacks.
 *
 * @param source the module of the project that it takes a name from
 * @param isForTypes whether it is written for type checkers only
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

    /** Whether writing it plainly would close a cycle of imports. */
    boolean closesCycle(SourceFile file, ImportGraph graph) {
        return source.filter(each -> graph.closesCycle(Modules.of(file.path()), each))
                .isPresent();
    }

    Need forTypes(boolean isOnly) {
        return new Need(line, source, isOnly);
    }

    /**
     * The edits for each. Those that start at one place are joined, which keeps their order.
     *
     * @param first what goes with all of them
     */
    static Map<Need, List<TextEdit>> write(Collection<Need> needs, ImportEdits to, List<TextEdit> first) {
        Map<Line, TextEdit> plain = to.add(lines(needs, /* isForTypes= */ false));
        TextEdit guarded = to.addForTypes(lines(needs, /* isForTypes= */ true));
        Function<Need, TextEdit> own = need -> need.isForTypes ? guarded : requireNonNull(plain.get(need.line));
        Map<Span, TextEdit> joined = new HashMap<>();
        Stream.concat(
                        first.stream(),
                        needs.stream()
                                .sorted(Comparator.comparing(Need::isForTypes))
                                .map(own))
                .distinct()
                .forEach(edit ->
                        joined.merge(edit.span(), edit, (a, b) -> new TextEdit(a.span(), a.text() + b.text())));
        Map<Need, List<TextEdit>> edits = new HashMap<>();
        for (Need need : needs) {
            edits.put(
                    need,
                    Stream.concat(first.stream(), Stream.of(own.apply(need)))
                            .map(edit -> joined.getOrDefault(edit.span(), edit))
                            .distinct()
                            .toList());
        }
        return edits;
    }

    private static List<Line> lines(Collection<Need> needs, boolean isForTypes) {
        return needs.stream()
                .filter(need -> need.isForTypes == isForTypes)
                .map(Need::line)
                .toList();
    }
}
