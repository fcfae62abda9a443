package dev.coedpilot.syntax.python.tree;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.python.tree.Binding.Form;
import dev.coedpilot.syntax.python.tree.Scope.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The scopes of a file, with every binding in them. */
public final class Scopes {
    private final SourceFile file;
    private final Scope module;
    private final Map<Node, Scope> opened = new LinkedHashMap<>();
    private final Map<Node, Scope> typeScopes = new HashMap<>();
    private final Map<Node, Binding> byName = new LinkedHashMap<>();
    private final Map<Node, Import> imports = new LinkedHashMap<>();
    private final List<Import> stars = new ArrayList<>();
    private final List<Binding> shared = new ArrayList<>();
    private final List<Node> attributes = new ArrayList<>();

    public Scopes(SourceFile file) {
        this.file = file;
        module = new Scope(this, Kind.MODULE, file.root(), Optional.empty());
        file.root().subtree().forEach(this::visit);
        shared.forEach(this::bindOutside);
        // A field that the constructor sets is declared there, wherever that stands in the class.
        attributes.sort(Comparator.comparing(target -> !around(target).name().equals("__init__")));
        attributes.forEach(this::bindAttribute);
    }

    public SourceFile file() {
        return file;
    }

    public Scope module() {
        return module;
    }

    public List<Scope> classes() {
        return opened.values().stream().filter(scope -> scope.is(Kind.CLASS)).toList();
    }

    public Collection<Binding> bindings() {
        return Collections.unmodifiableCollection(byName.values());
    }

    public Optional<Binding> bindingAt(Node name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** Those of every scope, in the order of the text. */
    public Collection<Import> imports() {
        return Collections.unmodifiableCollection(imports.values());
    }

    public List<Import> stars() {
        return Collections.unmodifiableList(stars);
    }

    public Optional<Import> importOf(Node item) {
        return Optional.ofNullable(imports.get(item));
    }

    /** The import that a name is part of; the first of its statement for the module after {@code from}. */
    public Optional<Import> importAround(Node name) {
        return name.ancestors()
                .limit(3)
                .flatMap(up -> up.field().equals("module_name")
                        ? up.parent().stream().flatMap(statement -> Import.of(statement).stream())
                        : importOf(up).stream())
                .findFirst();
    }

    /** @param node a function, lambda, class or comprehension */
    public Scope openedBy(Node node) {
        return opened.getOrDefault(node, module);
    }

    /** Where a node is evaluated. Defaults, annotations, bases and a comprehension's first source are outside. */
    public Scope around(Node node) {
        boolean isFirstSource = false;
        Node child = node;
        for (Node up = node.parent().orElse(null); up != null; up = up.parent().orElse(null)) {
            Scope scope = opened.get(up);
            if (scope != null) {
                if (scope.is(Kind.COMPREHENSION)
                        ? !isFirstSource
                        : child.field().equals("body")) {
                    return scope;
                }
                isFirstSource = false;
            } else if (up.is("for_in_clause") && child.field().equals("right")) {
                isFirstSource = up.parent()
                        .flatMap(all -> all.childOfType("for_in_clause"))
                        .equals(Optional.of(up));
            }
            Scope types = typeScopes.get(up);
            if (types != null) {
                return types;
            }
            child = up;
        }
        return module;
    }

    private void visit(Node node) {
        switch (node.type()) {
            case Trees.FUNCTION, "lambda" -> {
                Scope scope = open(node, Kind.FUNCTION);
                define(node, Form.FUNCTION);
                for (Node parameter : Signatures.parameters(node)) {
                    Signatures.nameOf(parameter).ifPresent(name -> bind(name, Form.PARAMETER, parameter, scope));
                }
            }
            case Trees.CLASS -> {
                open(node, Kind.CLASS);
                define(node, Form.CLASS);
            }
            case "list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression" ->
                open(node, Kind.COMPREHENSION);
            case "global_statement", "nonlocal_statement" -> around(node).share(node);
            case "import_statement", "import_from_statement" -> Import.of(node).forEach(this::bindImport);
            case "assignment", "for_statement", "for_in_clause" ->
                node.child("left").ifPresent(this::bindTargets);
            case "as_pattern_target" -> bindTargets(node);
            case "named_expression" ->
                node.child("name").ifPresent(name -> bind(name, Form.TARGET, node, outsideComprehensions(node)));
            case "case_clause" -> bindCaptures(node);
            case "type_alias_statement" -> bindAlias(node);
            default -> {}
        }
    }

    private Scope outsideComprehensions(Node node) {
        return around(node)
                .outwards()
                .filter(scope -> !scope.is(Kind.COMPREHENSION))
                .findFirst()
                .orElse(module);
    }

    private Scope open(Node node, Kind kind) {
        Scope outer = node.child("type_parameters")
                .map(list -> openTypes(node, list.parts()))
                .orElseGet(() -> around(node));
        Scope scope = new Scope(this, kind, node, Optional.of(outer));
        opened.put(node, scope);
        return scope;
    }

    private Scope openTypes(Node node, List<Node> parameters) {
        Scope scope = new Scope(this, Kind.TYPE_PARAMETERS, node, Optional.of(around(node)));
        typeScopes.put(node, scope);
        for (Node parameter : parameters) {
            parameter.tokens().stream()
                    .filter(Node::isName)
                    .findFirst()
                    .ifPresent(name -> bind(name, Form.TYPE, parameter, scope));
        }
        return scope;
    }

    private void define(Node node, Form form) {
        node.child("name").ifPresent(name -> bind(name, form, node, around(node)));
    }

    /** The grammar also takes {@code type(a).b = c} for an alias, which binds nothing. */
    private void bindAlias(Node statement) {
        statement.child("left").map(Trees::bare).ifPresent(left -> {
            if (!statement.text().startsWith("type(")) {
                bind(Trees.typeHead(left), Form.TYPE, statement, around(statement));
                openTypes(statement, Trees.typeArguments(left));
            }
        });
    }

    private void bindImport(Import imported) {
        imports.put(imported.item(), imported);
        if (imported.isStar()) {
            stars.add(imported);
        } else {
            bind(imported.bound(), Form.IMPORT, imported.item(), around(imported.statement()));
        }
    }

    private void bindTargets(Node targets) {
        for (Node target : targets.subtree(node -> !node.is("attribute", "subscript", "call"))) {
            if (target.is("attribute")) {
                attributes.add(target);
            } else if (target.isName()) {
                bind(target, Form.TARGET, assignmentOf(target), around(target));
            }
        }
    }

    private static Node assignmentOf(Node target) {
        return Trees.holder(target, "assignment", "left").orElse(target);
    }

    private void bindCaptures(Node clause) {
        clause.parts().stream()
                .filter(part -> part.is("case_pattern"))
                .flatMap(pattern -> pattern.tokens().stream())
                .filter(Scopes::isCapture)
                .forEach(name -> bind(name, Form.TARGET, name, around(clause)));
    }

    private static boolean isCapture(Node name) {
        return Trees.parent(name, "splat_pattern", "as_pattern").isPresent()
                || Trees.parent(name, "dotted_name")
                        .filter(dotted -> dotted.parts().size() == 1)
                        .filter(dotted -> Trees.parent(dotted, "class_pattern").isEmpty())
                        .isPresent();
    }

    private void bind(Node name, Form form, Node node, Scope scope) {
        if (name.isName() && !byName.containsKey(name)) {
            Binding binding = new Binding(name, form, node, scope);
            if (scope.shares(name.text())) {
                shared.add(binding);
            } else {
                add(binding);
            }
        }
    }

    private void add(Binding binding) {
        byName.put(binding.name(), binding);
        binding.scope().add(binding);
    }

    private void bindOutside(Binding binding) {
        Node name = binding.name();
        Optional<Scope> owner = binding.scope().isGlobal(name.text())
                ? Optional.of(module)
                : binding.scope().owner(name.text(), name.start());
        owner.ifPresent(scope -> add(new Binding(name, binding.form(), binding.node(), scope)));
    }

    private void bindAttribute(Node target) {
        Optional<Node> name = target.child("attribute").filter(Node::isName);
        target.child("object")
                .filter(object -> object.isName() && name.isPresent())
                .flatMap(object -> around(target)
                        .owner(object.text(), object.start())
                        .filter(method -> method.receiver()
                                .filter(receiver -> receiver.hasText(object.text()))
                                .isPresent()))
                .flatMap(Scope::methodOf)
                .ifPresent(type -> add(new Binding(name.orElseThrow(), Form.ATTRIBUTE, assignmentOf(target), type)));
    }
}
