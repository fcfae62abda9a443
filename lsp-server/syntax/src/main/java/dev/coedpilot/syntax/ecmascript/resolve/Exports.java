package dev.coedpilot.syntax.ecmascript.resolve;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.NONE;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.assignedValue;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.bare;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.closest;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.inField;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.lastName;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.ofType;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.part;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.ecmascript.modules.ModulePaths;
import dev.coedpilot.syntax.ecmascript.scopes.FileIndex;
import dev.coedpilot.syntax.ecmascript.tree.Binding;
import dev.coedpilot.syntax.ecmascript.tree.Nodes;
import dev.coedpilot.syntax.ecmascript.tree.Specifiers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** What modules export, by ECMAScript's statements or by CommonJS. */
final class Exports {
    private final Project project;
    private final Map<Node, Table> tables = new HashMap<>();
    private final Map<Export, Meaning> known = new HashMap<>();

    private final Map<String, List<Node>> declaredModules = new HashMap<>();

    private record Export(Node module, String name) {}

    /**
     * @param named specifiers and names of declarations, and for the default also an expression
     * @param stars the specifiers of {@code export *}
     * @param assigned to {@code module.exports}, or by {@code export =}
     * @param isOpen whether it may export more than can be seen
     */
    private record Table(Map<String, List<Node>> named, List<Node> stars, Node assigned, boolean isOpen) {}

    Exports(Project project) {
        this.project = project;
    }

    /** A name from the module that a specifier names. */
    Meaning imported(Node specifier, String name) {
        return fileOf(specifier).map(file -> of(file.root(), name)).orElseGet(() -> {
            if (specifier.hasText("react")) {
                return name.equals("default")
                        ? whole(specifier)
                        : project.members.of(whole(specifier).type().get(), name);
            }
            return ambient(specifier)
                    .map(module -> project.members.of(module, name))
                    .filter(meaning -> !name.equals("default"))
                    .orElseGet(() -> withoutFile(specifier));
        });
    }

    /** The module itself, which may be one function or class. */
    Meaning whole(Node specifier) {
        if (specifier.hasText("react")) {
            return project.names.follow(project.names.builtIn("React"));
        }
        return fileOf(specifier)
                .map(file -> wholeOf(file.root()))
                .or(() -> ambient(specifier).map(Meaning::unnamed))
                .orElseGet(() -> withoutFile(specifier));
    }

    /** What {@code declare module "a"} in declaration files says of a module that has no file. */
    private Optional<Type> ambient(Node specifier) {
        List<Node> blocks = declaredModules.computeIfAbsent(
                specifier.text(),
                name -> project.codebase.pathsWith(project.language, "declare module " + name).stream()
                        .filter(path -> path.endsWith(".d.ts"))
                        .flatMap(path -> project.codebase.file(path).stream())
                        .filter(file -> !project.index(file).isModule())
                        .flatMap(file -> file.root().parts().stream())
                        .map(statement -> ofType(statement, "module"))
                        .filter(block -> exists(child(block, "body"))
                                && nameOf(block).hasText(name)
                                && child(block, "body").parts().stream()
                                        .noneMatch(each -> holds(each, "=", "*", "export_clause")))
                        .toList());
        return blocks.isEmpty() ? Optional.empty() : Optional.of(new Type.Value(blocks, Substitution.EMPTY));
    }

    Meaning wholeOf(Node module) {
        Node assigned = assignedBy(module);
        Meaning meaning = exists(assigned) ? ofExpression(assigned) : Meaning.FOREIGN;
        return (meaning.isSettled() ? meaning : Meaning.FOREIGN).typed(() -> new Type.Value(module));
    }

    Node assignedBy(Node module) {
        return table(module).assigned();
    }

    private Optional<SourceFile> fileOf(Node specifier) {
        return project.paths
                .resolve(project.indexOf(specifier).file().path(), specifier.text())
                .flatMap(project.codebase::file)
                .map(file -> project.index(file).file());
    }

    private Meaning withoutFile(Node specifier) {
        String from = project.indexOf(specifier).file().path();
        String text = specifier.text();
        if (!exists(specifier) || project.paths.resolve(from, text).isPresent()) {
            // Such as a component in a format that is not read, which may pass ours on.
            return Meaning.UNKNOWN;
        }
        if (ModulePaths.isRelative(text)) {
            return Meaning.MISSING;
        }
        return project.paths.mayBeOurs(from, text) ? Meaning.UNKNOWN : Meaning.unnamed(Type.Plain.FOREIGN);
    }

    Meaning of(Node module, String name) {
        return project.remembered(
                known, new Export(module, name), Meaning.UNKNOWN, () -> search(module, name, new HashSet<>()));
    }

    private Meaning search(Node module, String name, Set<Node> seen) {
        if (!seen.add(module)) {
            return Meaning.MISSING;
        }
        Table table = table(module);
        List<Node> entries = table.named().getOrDefault(name, List.of());
        if (!entries.isEmpty()) {
            List<Binding> bindings = entries.stream()
                    .flatMap(entry -> Binding.at(entry).stream())
                    .toList();
            Meaning meaning = bindings.isEmpty()
                    ? Meaning.ofAll(entries.stream().map(this::ofEntry).toList())
                    : project.names.follow(bindings);
            // A broken export is the fault of its own file, and not of those that import it.
            return meaning.isMissing() ? Meaning.UNKNOWN : meaning;
        }
        Node member = project.indexOf(module).assignments().toMemberOf("exports", name);
        if (exists(member)) {
            return project.members.declared(List.of(member), Substitution.EMPTY);
        }
        if (name.equals("default")) {
            return holds(module, "export_statement") && !exists(table.assigned()) ? Meaning.MISSING : wholeOf(module);
        }
        List<Meaning> others = new ArrayList<>(List.of(table.isOpen() ? Meaning.UNKNOWN : Meaning.MISSING));
        if (exists(table.assigned())) {
            others.add(ofAssigned(table.assigned(), name));
        }
        for (Node star : table.stars()) {
            Meaning meaning =
                    fileOf(star).map(file -> search(file.root(), name, seen)).orElseGet(() -> withoutFile(star));
            if (!meaning.names().isEmpty() || !meaning.aliases().isEmpty()) {
                return meaning;
            }
            others.add(meaning);
        }
        return Meaning.ofAll(others);
    }

    private Meaning ofAssigned(Node assigned, String name) {
        for (Node entry : project.indexOf(assigned).entries(assigned, name)) {
            if (entry.is("shorthand_property_identifier")) {
                return project.names.of(entry).isMissing() ? Meaning.UNKNOWN : project.names.of(entry);
            }
        }
        return project.members.of(project.inference.typeOf(assigned), name);
    }

    /** Whether a shorthand is in {@code module.exports = {a}}, which is a list of exports like {@code export {a}}. */
    boolean lists(Node shorthand) {
        return assignedBy(project.indexOf(shorthand).file().root()).equals(parent(shorthand));
    }

    /** Of the name that is exported. */
    Meaning ofEntry(Node entry) {
        if (entry.is("namespace_export")) {
            return whole(Specifiers.of(parent(entry))).through(part(entry, 0));
        }
        if (!entry.is("export_specifier")) {
            return ofExpression(entry);
        }
        Node alias = child(entry, "alias");
        return exists(alias) ? ofSpecified(entry).through(alias) : ofSpecified(entry);
    }

    /** Of the first name in a specifier of an import or export. */
    Meaning ofSpecified(Node specifier) {
        Node source = Specifiers.of(closest(specifier, around -> around.is("import_statement", "export_statement")));
        return exists(source) ? imported(source, nameOf(specifier).text()) : project.names.of(nameOf(specifier));
    }

    private Meaning ofExpression(Node expression) {
        if (exists(Specifiers.of(expression))) {
            return whole(Specifiers.of(expression));
        }
        if (exists(lastName(expression))) {
            return project.names.of(expression);
        }
        Node name = nameOf(expression);
        return new Meaning(
                Meaning.Status.ALL,
                exists(name) ? List.of(name) : List.of(),
                () -> project.inference.typeOf(expression));
    }

    private Table table(Node module) {
        return tables.computeIfAbsent(module, unused -> read(project.indexOf(module)));
    }

    private static Table read(FileIndex index) {
        Node module = index.file().root();
        Map<String, List<Node>> named = new HashMap<>();
        BiConsumer<String, Node> add = (name, entry) ->
                named.computeIfAbsent(name, unused -> new ArrayList<>()).add(entry);
        index.bindingsIn(module)
                .forEach((name, bindings) -> bindings.stream()
                        .filter(each -> each.statement().is("export_statement"))
                        .forEach(each ->
                                add.accept(holds(each.statement(), "default") ? "default" : name, each.name())));
        List<Node> stars = new ArrayList<>();
        Node assigned = NONE;
        for (Node statement : module.parts()) {
            if (!statement.is("export_statement")) {
                continue;
            }
            for (Node specifier : ofType(statement, "export_clause").parts()) {
                add.accept(specifier.child("alias").orElse(nameOf(specifier)).text(), specifier);
            }
            statement
                    .childOfType("namespace_export")
                    .ifPresent(all -> add.accept(part(all, 0).text(), all));
            statement.child("value").ifPresent(value -> add.accept("default", bare(value)));
            if (holds(statement, "*")) {
                stars.add(Specifiers.of(statement));
            } else if (holds(statement, "=")) {
                assigned = part(statement, 0);
            }
        }
        boolean isOpen = !index.file().errors().isEmpty() || index.file().path().endsWith(".d.ts");
        for (Node use : Stream.concat(
                        index.identifiers("exports").stream(),
                        index.identifiers("module").stream().map(Nodes::parent))
                .toList()) {
            if (use.hasText("module.exports") && inField(use, "left", "assignment_expression")) {
                isOpen |= exists(assigned);
                assigned = holderOf(parent(use));
            } else if (use.hasText("exports") || use.hasText("module.exports")) {
                isOpen |= !inField(use, "object", "member_expression") || exists(closest(use, Nodes::isFunction));
            }
        }
        return new Table(named, stars, assigned, isOpen);
    }

    /** In {@code var app = module.exports = {}} it is the variable that gets the members. */
    private static Node holderOf(Node assignment) {
        Node around = closest(assignment, node -> !node.is("assignment_expression"));
        return around.is("variable_declarator") ? nameOf(around) : assignedValue(assignment);
    }
}
