package dev.coedpilot.syntax.python.resolve;

import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.python.tree.Binding;
import dev.coedpilot.syntax.python.tree.Scope;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Pytest's fixtures, which reach a test by the names of its parameters. */
final class Fixtures {
    private Fixtures() {}

    static Stream<SourceFile> conftests(Project project, SourceFile file) {
        return Modules.foldersAbove(file.path()).stream()
                .flatMap(folder -> project.codebase().file(Modules.join(folder, "conftest.py")).stream());
    }

    /** The fixture that a parameter asks for. */
    static Optional<Binding> of(Project project, Binding parameter) {
        Scope function = parameter.scope();
        String name = parameter.name().text();
        boolean asks = function.name().startsWith("test") || Trees.hasDecorator(function.node(), "fixture");
        if (!asks || parameter.node().child("value").isPresent() || isParametrized(function, name)) {
            return Optional.empty();
        }
        return Stream.concat(
                        function.outwards().skip(1),
                        conftests(project, function.file())
                                .map(file -> project.scopes(file).module()))
                .flatMap(scope -> scope.bindings(name).stream())
                .filter(each -> isFixture(each) && !each.node().equals(function.node()))
                .findFirst();
    }

    static boolean isFixture(Binding binding) {
        return binding.form() == Binding.Form.FUNCTION && Trees.hasDecorator(binding.node(), "fixture");
    }

    private static boolean isParametrized(Scope function, String name) {
        return function.outwards()
                .flatMap(scope -> Trees.decorators(scope.node()).stream())
                .filter(decorator -> Trees.lastName(decorator).equals("parametrize"))
                .flatMap(decorator -> Trees.arguments(decorator).stream().limit(1))
                .anyMatch(names -> List.of(names.text().split("\\W+")).contains(name));
    }
}
