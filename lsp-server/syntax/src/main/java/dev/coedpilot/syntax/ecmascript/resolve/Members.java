package dev.coedpilot.syntax.ecmascript.resolve;

import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.STRING;
import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.UNKNOWN;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.NONE;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.annotation;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.assignedValue;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.inField;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isClass;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isFunction;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isParameterProperty;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.lastName;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.namedBy;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.ofType;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parametersOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.part;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.patternOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.supertypesOf;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.syntax.ecmascript.scopes.FileIndex;
import dev.coedpilot.syntax.ecmascript.tree.Assignments;
import dev.coedpilot.syntax.ecmascript.tree.Binding;
import dev.coedpilot.syntax.ecmascript.tree.Nodes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the members of types. */
final class Members {
    private final Project project;

    Members(Project project) {
        this.project = project;
    }

    Meaning of(Type type, String name) {
        return of(type, name, type);
    }

    /** @param receiver what {@code this} is in the member's type */
    private Meaning of(Type type, String name, Type receiver) {
        return project.bounded(Meaning.UNKNOWN, () -> {
            Type.Union union = project.types.alternatives(type);
            if (union.parts().size() == 1) {
                return ofResolved(union.parts().get(0), name, receiver);
            }
            return union.parts().isEmpty()
                    ? Meaning.UNKNOWN
                    : Meaning.ofAny(
                            union.parts().stream()
                                    .map(part -> ofResolved(part, name, part))
                                    .toList(),
                            union.isExact());
        });
    }

    private Meaning ofResolved(Type type, String name, Type receiver) {
        if (type instanceof Type.Instance instance) {
            return ofInstance(instance, name, receiver);
        }
        if (type instanceof Type.Value value) {
            return Meaning.ofAll(value.nodes().stream()
                    .map(node -> ofValue(node, value.given(), name))
                    .toList());
        }
        if (type instanceof Type.Intersection all) {
            return Meaning.ofAll(
                    all.parts().stream().map(part -> of(part, name, receiver)).toList());
        }
        if (type instanceof Type.Assigned assigned) {
            Node member = project.indexOf(assigned.variable())
                    .assignments()
                    .toMemberOf(assigned.variable().text(), name);
            return exists(member) ? declared(List.of(member), Substitution.EMPTY) : Meaning.MISSING;
        }
        if (type instanceof Type.Filtered filtered) {
            return ofFiltered(filtered, name);
        }
        if (type instanceof Type.Tuple tuple) {
            return of(project.types.builtIn("Array", project.types.elementOf(tuple, -1)), name);
        }
        if (type == STRING || (type instanceof Type.Literal literal && literal.widened() == STRING)) {
            return of(project.types.builtIn("String", UNKNOWN), name);
        }
        return type == UNKNOWN ? Meaning.UNKNOWN : type == Type.Plain.BARE ? Meaning.MISSING : Meaning.FOREIGN;
    }

    private Meaning ofFiltered(Type.Filtered filtered, String name) {
        List<Type> keys = project.types.alternatives(filtered.keys()).parts();
        if (keys.size() == 1 && keys.get(0) instanceof Type.Keys picked && filtered.keeps()) {
            return of(picked.owner(), name).isMissing() ? Meaning.MISSING : of(filtered.whole(), name);
        }
        if (keys.stream().allMatch(Type.Literal.class::isInstance)) {
            return keys.contains(Type.Literal.ofString(name)) == filtered.keeps()
                    ? of(filtered.whole(), name)
                    : Meaning.MISSING;
        }
        // It may have been left out, to be given another type.
        Meaning meaning = of(filtered.whole(), name);
        return meaning.typed(() -> Type.allOf(List.of(meaning.type().get(), UNKNOWN)));
    }

    private Meaning ofInstance(Type.Instance instance, String name, Type receiver) {
        Substitution given = instance.given();
        List<Node> own = new ArrayList<>();
        for (Node declaration : instance.declarations()) {
            given = given.with(declaration, receiver);
            own.addAll(ownNames(declaration, name));
        }
        if (!own.isEmpty()) {
            return declared(own, given);
        }
        List<Meaning> others = new ArrayList<>();
        for (Node declaration : instance.declarations()) {
            for (Type base : basesOf(declaration, given, /* withInterfaces= */ false)) {
                others.add(of(base, name, receiver));
            }
            for (Node signature : project.indexOf(declaration).entries(bodyOf(declaration), "index_signature")) {
                others.add(ofIndexSignature(signature, given, name));
            }
            if (project.isBuiltIn(declaration)) {
                others.add(Meaning.FOREIGN);
            } else if (isFunction(declaration)) {
                // A prototype can be changed from anywhere.
                others.add(Meaning.UNKNOWN);
            }
        }
        return Meaning.ofAll(others);
    }

    static Node bodyOf(Node declaration) {
        return declaration.is("object_type")
                ? declaration
                : isFunction(declaration) ? NONE : child(declaration, "body");
    }

    /** The members of its instances that a type declares itself. */
    List<Node> ownNames(Node declaration, String name) {
        FileIndex index = project.indexOf(declaration);
        List<Node> own = new ArrayList<>(entries(declaration, name, /* isStatic= */ false));
        for (Node constructor : index.entries(bodyOf(declaration), "constructor")) {
            parametersOf(constructor).stream()
                    .filter(each -> isParameterProperty(each) && patternOf(each).hasText(name))
                    .forEach(each -> own.add(patternOf(each)));
        }
        if (own.isEmpty()) {
            Node assigned = prototypeOf(declaration);
            index.entries(assigned, name).stream().map(Nodes::nameOf).forEach(own::add);
            Stream.of(
                            index.assignments().toMemberOf(nameOf(declaration).text() + ".prototype", name),
                            index.assignments().toThis(declaration, name))
                    .filter(Nodes::exists)
                    .forEach(own::add);
        }
        return own;
    }

    /** What {@code A.prototype = value} gives a constructor function. */
    private Node prototypeOf(Node function) {
        return !isFunction(function)
                ? NONE
                : project.indexOf(function).identifiers(nameOf(function).text()).stream()
                        .map(Nodes::parent)
                        .filter(each -> inField(each, "left", "assignment_expression")
                                && lastName(each).hasText("prototype"))
                        .map(each -> assignedValue(parent(each)))
                        .findFirst()
                        .orElse(NONE);
    }

    private List<Node> entries(Node declaration, String name, boolean isStatic) {
        return project.indexOf(declaration).entries(bodyOf(declaration), name).stream()
                .filter(entry -> holds(entry, "static") == isStatic && exists(nameOf(entry)))
                .map(Nodes::nameOf)
                .toList();
    }

    List<Type> basesOf(Node declaration, Substitution given, boolean withInterfaces) {
        List<Type> bases = new ArrayList<>();
        for (Node base : supertypesOf(declaration, withInterfaces)) {
            bases.add(
                    parent(base).is("extends_clause", "class_heritage")
                            ? project.invocations.instanceMadeBy(
                                    project.inference.typeOf(base), WrittenTypes.argumentsOf(parent(base), given))
                            : new Type.Written(base, given));
        }
        Node prototype = prototypeOf(declaration);
        if (exists(prototype) && !prototype.is("object")) {
            bases.add(project.inference.typeOf(prototype));
        }
        return bases;
    }

    private Meaning ofIndexSignature(Node signature, Substitution given, String name) {
        Node clause = ofType(signature, "mapped_type_clause");
        if (!exists(clause)) {
            return Meaning.unnamed(new Type.Written(annotation(signature), given));
        }
        Type value = new Type.Written(annotation(signature), given.with(nameOf(clause), Type.Literal.ofString(name)));
        List<Meaning> sources = new ArrayList<>();
        for (Type key : project.types
                .alternatives(new Type.Written(child(clause, "type"), given))
                .parts()) {
            if (key instanceof Type.Keys keys) {
                sources.add(of(keys.owner(), name).typed(() -> value));
            } else if (!(key instanceof Type.Literal literal)
                    || !literal.text().startsWith("\"")
                    || key.equals(Type.Literal.ofString(name))) {
                sources.add((key == UNKNOWN ? Meaning.UNKNOWN : Meaning.FOREIGN).typed(() -> value));
            }
        }
        Meaning meaning = Meaning.ofAll(sources);
        return meaning.isMissing() && exists(child(clause, "alias")) ? Meaning.UNKNOWN : meaning;
    }

    private Meaning ofValue(Node node, Substitution given, String name) {
        if (node.parent().isEmpty()) {
            return project.exports.of(node, name);
        }
        if (node.is("object")) {
            return ofLiteral(node, given, name);
        }
        if (node.is("internal_module", "module")) {
            List<Binding> exported = project.indexOf(node).bindings(child(node, "body"), name).stream()
                    .filter(each -> each.statement().is("export_statement")
                            || node.ancestor("ambient_declaration").isPresent())
                    .toList();
            return !exported.isEmpty()
                    ? project.names.follow(exported)
                    : project.isBuiltIn(node) ? Meaning.FOREIGN : Meaning.MISSING;
        }
        if (name.equals("prototype")) {
            return Meaning.unnamed(project.types.instanceOf(node));
        }
        List<Node> own = entries(node, name, isClass(node));
        if (!own.isEmpty()) {
            return declared(own, given);
        }
        if (project.isBuiltIn(node) || (!node.is("enum_declaration") && name.matches("name|length|call|apply|bind"))) {
            return Meaning.FOREIGN;
        }
        return Meaning.ofAll(supertypesOf(node, /* withInterfaces= */ false).stream()
                .map(base -> of(project.inference.typeOf(base), name))
                .toList());
    }

    private Meaning ofLiteral(Node literal, Substitution given, String name) {
        FileIndex index = project.indexOf(literal);
        List<Node> own = index.entries(literal, name).stream()
                .map(Nodes::nameOf)
                .filter(Nodes::exists)
                .toList();
        if (!own.isEmpty()) {
            return declared(own, given);
        }
        return Meaning.ofAll(index.entries(literal, "spread_element").stream()
                .map(spread -> of(project.inference.typeOf(part(spread, 0)).in(given), name))
                .toList());
    }

    Meaning declared(List<Node> names, Substitution given) {
        return new Meaning(
                Meaning.Status.ALL,
                names,
                () -> project.inference.typeOfDeclared(names).in(given));
    }

    /** Of {@code owner[key]}. */
    Type indexed(Type owner, Type key) {
        return project.types.map(
                key,
                each -> each instanceof Type.Literal literal && literal.text().startsWith("\"")
                        ? of(owner, literal.text().substring(1, literal.text().length() - 1))
                                .type()
                                .get()
                        : project.types.map(
                                owner,
                                part -> part instanceof Type.Tuple
                                                || project.types
                                                        .builtInName(part)
                                                        .equals("Array")
                                        ? project.types.elementOf(
                                                part,
                                                each instanceof Type.Literal number
                                                                && number.text().matches("\\d{1,3}")
                                                        ? Integer.parseInt(number.text())
                                                        : -1)
                                        : anyValueOf(part)));
    }

    /** Whether its members are made from another type's, and may be optional where those are not. */
    boolean isMapped(Type.Instance instance) {
        return project.bounded(
                true,
                () -> instance.declarations().stream()
                        .anyMatch(declaration -> bodyOf(declaration).parts().stream()
                                        .anyMatch(entry -> holds(entry, "mapped_type_clause"))
                                || basesOf(declaration, instance.given(), /* withInterfaces= */ false).stream()
                                        .anyMatch(base -> project.types.resolve(base) instanceof Type.Instance inherited
                                                && isMapped(inherited))));
    }

    /** What a dictionary holds. */
    Type anyValueOf(Type type) {
        if (project.types.resolve(type) instanceof Type.Instance instance) {
            Node declaration = instance.declarations().get(0);
            for (Node signature : project.indexOf(declaration).entries(bodyOf(declaration), "index_signature")) {
                return new Type.Written(annotation(signature), instance.given());
            }
        }
        return UNKNOWN;
    }

    /** The class, interface, object type or constructor function that declares a member. */
    Node ownerOf(Node name) {
        if (inField(name, "property", "member_expression")) {
            Node holder = child(parent(name), "object");
            if (holder.is("this")) {
                return Assignments.ownerOfThis(holder);
            }
            return lastName(holder).hasText("prototype")
                    ? project.names.of(child(holder, "object")).names().stream()
                            .map(Nodes::namedBy)
                            .findFirst()
                            .orElse(NONE)
                    : NONE;
        }
        Node member = isParameterProperty(parent(name)) ? parent(parent(parent(name))) : namedBy(name);
        return parent(member).is("object_type")
                ? parent(member)
                : parent(member).is("class_body", "interface_body") ? parent(parent(member)) : NONE;
    }

    /** The names of all that a member overrides or implements, however far up. */
    Set<Node> allInheritedBy(Node name) {
        Set<Node> all = new HashSet<>();
        Deque<Node> open = new ArrayDeque<>(List.of(name));
        while (!open.isEmpty()) {
            inheritedBy(open.pop()).stream()
                    .flatMap(each -> each.names().stream())
                    .filter(all::add)
                    .forEach(open::add);
        }
        return all;
    }

    /** What a member overrides or implements in each of the direct supertypes. */
    List<Meaning> inheritedBy(Node name) {
        Node owner = ownerOf(name);
        if (!exists(owner) || name.text().startsWith("#") || name.hasText("constructor")) {
            return List.of();
        }
        Stream<Type> bases = holds(namedBy(name), "static")
                ? supertypesOf(owner, /* withInterfaces= */ false).stream().map(project.inference::typeOf)
                : ((Type.Instance) project.types.instanceOf(owner))
                        .declarations().stream()
                                .flatMap(
                                        each -> basesOf(each, Substitution.EMPTY, /* withInterfaces= */ true).stream());
        return bases.map(base -> of(base, name.text())).toList();
    }
}
