package dev.coedpilot.syntax.ecmascript.resolve;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.castEndedBy;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.closest;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.inField;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.lastName;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.ofType;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.part;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.referenceOf;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.ecmascript.scopes.Builtins;
import dev.coedpilot.syntax.ecmascript.scopes.FileIndex;
import dev.coedpilot.syntax.ecmascript.tree.Binding;
import dev.coedpilot.syntax.ecmascript.tree.Specifiers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Looks plain names up in their scopes, and follows imports. */
final class Names {
    private final Project project;
    private final Map<String, List<Binding>> globals = new HashMap<>();
    private final Map<Node, Meaning> imports = new HashMap<>();

    Names(Project project) {
        this.project = project;
    }

    /** Of a plain or dotted name, of a value or a type. */
    Meaning of(Node reference) {
        Node name = lastName(reference);
        if (!exists(name)) {
            return Meaning.UNKNOWN;
        }
        Node whole = referenceOf(name);
        if (whole.equals(name)) {
            return of(name, name.text(), spaceOf(name));
        }
        Node first = part(whole, 0);
        Node owner = first.is("as_expression", "satisfies_expression") ? part(first, 1) : first;
        return project.bounded(
                Meaning.UNKNOWN,
                () -> within(
                        project.members.of(
                                whole.is("member_expression") && !exists(castEndedBy(whole))
                                        ? project.inference.typeOf(owner)
                                        : of(owner).type().get(),
                                name.text()),
                        spaceOf(name)));
    }

    static Binding.Space spaceOf(Node name) {
        if (name.is("type_identifier") || exists(castEndedBy(referenceOf(name)))) {
            return Binding.Space.TYPE;
        }
        if (parent(name).is("nested_type_identifier", "nested_identifier")) {
            return Binding.Space.NAMESPACE;
        }
        return parent(name).is("export_specifier", "export_statement", "import_specifier")
                ? Binding.Space.ANY
                : Binding.Space.VALUE;
    }

    Meaning of(Node place, String name, Binding.Space space) {
        List<Binding> bindings = lookUp(place, name, space);
        if (!bindings.isEmpty()) {
            return within(follow(bindings), space);
        }
        Node constants = closest(place, around -> around.is("enum_body"));
        if (exists(constants)
                && !project.indexOf(place).entries(constants, name).isEmpty()) {
            return project.members.of(new Type.Value(parent(constants)), name);
        }
        bindings = Stream.concat(
                        builtIn(name).stream(), project.isBuiltIn(place) ? Stream.empty() : globals(name).stream())
                .filter(each -> each.space().meets(space))
                .toList();
        if (!bindings.isEmpty()) {
            return follow(bindings);
        }
        return Builtins.isGlobal(name) ? Meaning.FOREIGN : Meaning.MISSING;
    }

    List<Binding> lookUp(Node place, String name, Binding.Space space) {
        FileIndex index = project.indexOf(place);
        for (Node scope = place; exists(scope); scope = parent(scope)) {
            List<Binding> all = index.bindings(scope, name);
            if (all.stream().anyMatch(each -> each.space().meets(space))) {
                return all.stream().filter(each -> each.space().meets(space)).toList();
            }
        }
        return List.of();
    }

    List<Binding> builtIn(String name) {
        SourceFile file = project.builtins.file();
        return project.index(file).bindings(file.root(), name);
    }

    /** What declaration files and {@code declare global} give to all files. */
    List<Binding> globals(String name) {
        return globals.computeIfAbsent(name, unused -> {
            Set<String> augmenting = Set.copyOf(project.codebase.pathsWith(project.language, "declare global " + name));
            return project.codebase.pathsWith(project.language, name).stream()
                    .filter(path -> path.endsWith(".d.ts") || augmenting.contains(path))
                    .flatMap(path -> project.codebase.file(path).stream())
                    .flatMap(file -> globalsOf(project.index(file), name).stream())
                    .toList();
        });
    }

    static List<Binding> globalsOf(FileIndex index, String name) {
        Node root = index.file().root();
        return Stream.concat(
                        index.isModule() ? Stream.empty() : Stream.of(root),
                        root.parts().stream()
                                .filter(each -> each.is("ambient_declaration"))
                                .map(each -> ofType(each, "statement_block")))
                .flatMap(scope -> index.bindings(scope, name).stream())
                .toList();
    }

    /** Of the bindings of one name in one scope. */
    Meaning follow(List<Binding> bindings) {
        Binding first = bindings.get(0);
        if (bindings.stream().allMatch(Binding::isImport)) {
            return project.remembered(
                    imports,
                    first.name(),
                    Meaning.UNKNOWN,
                    () -> first.isPlainImport()
                            ? imported(first)
                            : imported(first).through(first.name()));
        }
        List<Node> names = bindings.stream()
                .filter(each -> !each.isImport())
                .map(Binding::name)
                .toList();
        return new Meaning(Meaning.Status.ALL, names, () -> project.inference.typeOfDeclared(names));
    }

    private Meaning imported(Binding binding) {
        Node declarer = binding.declarer();
        Node name = binding.name();
        if (declarer.is("import_alias")) {
            return of(part(declarer, 1));
        }
        if (exists(binding.required())) {
            Node specifier = Specifiers.of(binding.required());
            return inField(name, "name", "variable_declarator")
                    ? project.exports.whole(specifier)
                    : project.exports.imported(specifier, (name.is("identifier") ? nameOf(parent(name)) : name).text());
        }
        Node specifier = Specifiers.of(closest(name, around -> around.is("import_statement")));
        return switch (declarer.type()) {
            case "import_specifier" ->
                project.exports.imported(specifier, nameOf(declarer).text());
            case "import_clause" -> project.exports.imported(specifier, "default");
            default -> project.exports.whole(specifier);
        };
    }

    /** Without the type that shares a value's name, or the reverse. */
    private static Meaning within(Meaning meaning, Binding.Space space) {
        List<Node> names = meaning.names().stream()
                .filter(name -> space == Binding.Space.NAMESPACE
                        || Binding.at(name)
                                .map(each -> each.space().meets(space))
                                .orElse(true))
                .toList();
        return names.size() == meaning.names().size()
                ? meaning
                : new Meaning(
                        names.isEmpty() ? Meaning.Status.MISSING : meaning.status(),
                        names,
                        meaning.aliases(),
                        meaning.type());
    }
}
