package dev.coedpilot.syntax.ecmascript.fix;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.closest;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.ecmascript.modules.ModulePaths;
import dev.coedpilot.syntax.ecmascript.tree.Binding;
import dev.coedpilot.syntax.ecmascript.tree.Specifiers;
import java.util.Optional;

/**
 * One name that a file is to import.
 *
 * @param exported its name in the module, {@code default}, or {@code *} for the module itself
 * @param module the path of a file of the project, or else a library's specifier
 * @param like a specifier whose style is kept; empty for the file's own
 */
record Import(String local, String exported, String module, boolean isOurs, String like, boolean isType) {
    /** What a binding imports; empty if it is not an import, or its module cannot be told from elsewhere. */
    static Optional<Import> of(Side side, SourceFile file, Binding binding) {
        Node declarer = binding.declarer();
        Node name = binding.name();
        Node statement = closest(name, around -> around.is("import_statement"));
        Node specifier = Specifiers.of(exists(statement) ? statement : binding.required());
        Optional<String> target = side.targetOf(file, specifier);
        if (!exists(specifier) || (target.isEmpty() && ModulePaths.isRelative(specifier.text()))) {
            return Optional.empty();
        }
        String exported =
                switch (declarer.type()) {
                    case "import_specifier" -> nameOf(declarer).text();
                    case "import_clause" -> "default";
                    default ->
                        parent(name).is("pair_pattern")
                                ? nameOf(parent(name)).text()
                                : name.is("identifier") ? "*" : name.text();
                };
        return Optional.of(new Import(
                name.text(),
                exported,
                target.orElse(specifier.text()),
                target.isPresent(),
                specifier.text(),
                holds(statement, "type") || holds(declarer, "type")));
    }

    /** Of a top-level declaration; empty if its file does not export it. */
    static Optional<Import> ofDeclared(Side side, SourceFile file, Node name) {
        boolean isType = file.names(name.text()).stream()
                .flatMap(each -> Binding.at(each).stream())
                .filter(each -> each.scope().equals(file.root()))
                .allMatch(each -> each.space() == Binding.Space.TYPE);
        return side.resolver()
                .exportOf(file, name)
                .map(exported -> new Import(
                        name.text(),
                        exported,
                        file.path(),
                        /* isOurs= */ true,
                        "",
                        isType && name.is("type_identifier")));
    }

    boolean isNamed() {
        return !exported.equals("*") && !exported.equals("default");
    }
}
