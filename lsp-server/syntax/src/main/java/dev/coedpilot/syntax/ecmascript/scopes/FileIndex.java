package dev.coedpilot.syntax.ecmascript.scopes;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.inField;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isTypeScript;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.workspace.FileName;
import dev.coedpilot.syntax.ecmascript.tree.Assignments;
import dev.coedpilot.syntax.ecmascript.tree.Binding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one walk over a file finds. */
public final class FileIndex {
    private final SourceFile file;
    private final Assignments assignments;
    private final Map<Node, Map<String, List<Binding>>> scopes = new HashMap<>();
    private final Map<String, List<Node>> identifiers = new HashMap<>();
    private final List<Node> aliases = new ArrayList<>();
    private final Map<Node, Map<String, List<Node>>> bodies = new HashMap<>();
    private final Map<Node, Declaration> declarations = new HashMap<>();

    public FileIndex(SourceFile file) {
        this.file = file;
        assignments = new Assignments(file);
        for (Node node : file.root().subtree()) {
            if (node.is("identifier", "shorthand_property_identifier")) {
                identifiers
                        .computeIfAbsent(node.text(), unused -> new ArrayList<>())
                        .add(node);
            }
            if (inField(node, "alias", "export_specifier")) {
                aliases.add(node);
            }
            Binding.at(node).ifPresent(this::add);
        }
    }

    private void add(Binding binding) {
        scopes.computeIfAbsent(binding.scope(), unused -> new LinkedHashMap<>())
                .computeIfAbsent(binding.name().text(), unused -> new ArrayList<>())
                .add(binding);
        if (binding.isImport() && !binding.isPlainImport()) {
            aliases.add(binding.name());
        }
    }

    public SourceFile file() {
        return file;
    }

    public boolean isTyped() {
        return isTypeScript(file.path());
    }

    public Assignments assignments() {
        return assignments;
    }

    public Map<String, List<Binding>> bindingsIn(Node scope) {
        return scopes.getOrDefault(scope, Map.of());
    }

    public List<Binding> bindings(Node scope, String name) {
        return bindingsIn(scope).getOrDefault(name, List.of());
    }

    /** The plain names of values that are spelled so. */
    public List<Node> identifiers(String name) {
        return identifiers.getOrDefault(name, List.of());
    }

    /** The names that its imports and exports give to what has another. */
    public List<Node> aliases() {
        return aliases;
    }

    /** The entries of a class body, type or literal that have a name. Those without one are under their node's type. */
    public List<Node> entries(Node body, String name) {
        return bodies.computeIfAbsent(
                        body,
                        unused -> body.parts().stream()
                                .collect(Collectors.groupingBy(
                                        entry -> exists(nameOf(entry)) && !entry.is("index_signature")
                                                ? nameOf(entry).text()
                                                : entry.type())))
                .getOrDefault(name, List.of());
    }

    public Optional<Declaration> declaration(Node name) {
        if (declarations.isEmpty()) {
            file.declarations().forEach(each -> declarations.put(each.nameNode(), each));
        }
        return Optional.ofNullable(declarations.get(name));
    }

    /** Whether its top-level names are its own, and not global. */
    public boolean isModule() {
        return holds(file.root(), "import_statement", "export_statement")
                || Stream.of("require", "exports", "module").anyMatch(identifiers::containsKey)
                || FileName.of(file.path()).extension().matches("[cm].s");
    }
}
