package dev.coedpilot.syntax.python.tree;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A part of a file that has names of its own. */
public final class Scope {
    public enum Kind {
        MODULE,
        CLASS,
        /** Also a lambda. */
        FUNCTION,
        COMPREHENSION,
        TYPE_PARAMETERS
    }

    private final Scopes scopes;
    private final Kind kind;
    private final Node node;
    private final Optional<Scope> parent;
    private final Map<String, List<Binding>> bindings = new LinkedHashMap<>();
    private final Set<String> globals = new HashSet<>();
    private final Set<String> nonlocals = new HashSet<>();

    Scope(Scopes scopes, Kind kind, Node node, Optional<Scope> parent) {
        this.scopes = scopes;
        this.kind = kind;
        this.node = node;
        this.parent = parent;
    }

    public Scopes scopes() {
        return scopes;
    }

    public SourceFile file() {
        return scopes.file();
    }

    public boolean is(Kind other) {
        return kind == other;
    }

    public Node node() {
        return node;
    }

    /** Empty unless it is a class or a named function. */
    public String name() {
        return node.child("name").map(Node::text).orElse("");
    }

    public Optional<Scope> parent() {
        return parent;
    }

    /** Itself and those around it, from the inside. */
    public Stream<Scope> outwards() {
        return Stream.iterate(Optional.of(this), Optional::isPresent, scope -> scope.flatMap(Scope::parent))
                .map(Optional::orElseThrow);
    }

    public Set<String> names() {
        return Collections.unmodifiableSet(bindings.keySet());
    }

    /** Its own in the order of the text, and then those that functions inside it make. */
    public List<Binding> bindings(String name) {
        return Collections.unmodifiableList(bindings.getOrDefault(name, List.of()));
    }

    public boolean binds(String name) {
        return bindings.containsKey(name);
    }

    /** The class that a function is a method of. */
    public Optional<Scope> methodOf() {
        return node.is(Trees.FUNCTION)
                ? Optional.of(scopes.around(node)).filter(around -> around.is(Kind.CLASS))
                : Optional.empty();
    }

    /** A method's {@code self} or {@code cls}. */
    public Optional<Node> receiver() {
        return Signatures.receiver(node).flatMap(Signatures::nameOf);
    }

    /** The scope whose name is meant by code at an offset in this one. */
    public Optional<Scope> owner(String name, int offset) {
        boolean seesClass = true;
        for (Scope scope = this; scope != null; scope = scope.parent.orElse(null)) {
            if (scope.globals.contains(name)) {
                return Optional.of(scopes.module()).filter(module -> module.binds(name));
            }
            if (scope.is(Kind.CLASS) ? seesClass && scope.hasBound(name, offset) : scope.binds(name)) {
                return Optional.of(scope);
            }
            seesClass &= scope.is(Kind.TYPE_PARAMETERS);
        }
        return Optional.empty();
    }

    /** Until a class has bound a name, as in {@code date: date}, it is the one outside. */
    private boolean hasBound(String name, int offset) {
        return binds(name)
                && bindings(name).get(0).form() != Binding.Form.ATTRIBUTE
                && bindings(name).get(0).node().end() <= offset;
    }

    void add(Binding binding) {
        bindings.computeIfAbsent(binding.name().text(), unused -> new ArrayList<>())
                .add(binding);
    }

    void share(Node statement) {
        statement.parts().forEach(name -> (statement.is("global_statement") ? globals : nonlocals).add(name.text()));
    }

    /** Whether a {@code global} or {@code nonlocal} statement names it. */
    boolean shares(String name) {
        return globals.contains(name) || nonlocals.contains(name);
    }

    boolean isGlobal(String name) {
        return globals.contains(name);
    }
}
