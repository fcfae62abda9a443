package dev.coedpilot.syntax.ecmascript.resolve;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.annotation;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.closest;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.inField;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isClass;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.namedBy;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.ofType;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.ecmascript.tree.Assignments;
import dev.coedpilot.syntax.ecmascript.tree.Nodes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Types are structural: a class's member also fills in an interface's where a subclass implements that, or where an
 * instance is put in its place. So does an object type's, where its file hands a value of it on as another.
 */
final class Conformance {
    private final Project project;
    private final String name;
    private final List<Node> ofClasses = new ArrayList<>();
    private final List<Node> ofInterfaces = new ArrayList<>();
    private final Map<Node, Set<Node>> filledIn = new HashMap<>();
    private final Map<SourceFile, List<Set<Node>>> handovers = new HashMap<>();

    /** @param declared the names of all declarations of one spelling */
    Conformance(Project project, String name, List<Node> declared) {
        this.project = project;
        this.name = name;
        for (Node member : declared) {
            Node owner = project.members.ownerOf(member);
            if (exists(owner)
                    && !holds(namedBy(member), "static")
                    && !holds(ofType(namedBy(member), "accessibility_modifier"), "private", "protected")) {
                (isClass(owner) ? ofClasses : ofInterfaces).add(member);
            }
        }
    }

    Set<Node> tiedTo(Set<Node> family) {
        Set<Node> tied = new LinkedHashSet<>();
        for (Node member : ofClasses) {
            boolean mayAdd = ofInterfaces.stream().anyMatch(other -> family.contains(other) != family.contains(member));
            if (mayAdd && (family.contains(member) || !Collections.disjoint(family, filledInBy(member)))) {
                tied.add(member);
                tied.addAll(filledInBy(member));
            }
        }
        ofInterfaces.stream()
                .filter(family::contains)
                .map(member -> project.indexOf(member).file())
                .distinct()
                .filter(file -> hasTwins(file, family))
                .flatMap(file -> handovers.computeIfAbsent(file, this::handoversIn).stream())
                .filter(members -> !Collections.disjoint(family, members))
                .forEach(tied::addAll);
        return tied;
    }

    /** A type without a name is spelled out again wherever it is needed. */
    private boolean hasTwins(SourceFile file, Set<Node> family) {
        List<Node> declared = ofInterfaces.stream()
                .filter(member -> project.indexOf(member).file().equals(file))
                .toList();
        return !family.containsAll(declared)
                && declared.stream()
                        .map(project.members::ownerOf)
                        .anyMatch(owner ->
                                owner.is("object_type") && !parent(owner).is("type_alias_declaration"));
    }

    /** For each value that is returned, passed or stored: its own member, and the one that is required of it. */
    private List<Set<Node>> handoversIn(SourceFile file) {
        List<Set<Node>> all = new ArrayList<>();
        for (Node value : file.root().subtree()) {
            Node around = parent(value);
            boolean isHandedOn = around.is("return_statement", "arguments")
                    || (inField(value, "value", "variable_declarator") && exists(annotation(around)));
            if (isHandedOn && value.type().matches("identifier|(member|subscript|call|binary|ternary)_expression")) {
                List<Node> required = requiredBy(project.expectations.of(value));
                List<Node> given = required.isEmpty() ? List.of() : requiredBy(project.inference.typeOf(value));
                if (!given.isEmpty()) {
                    Set<Node> members = new LinkedHashSet<>(given);
                    members.addAll(required);
                    all.add(members);
                }
            }
        }
        return all;
    }

    private List<Node> requiredBy(Type type) {
        List<Type> parts = project.types.alternatives(type).parts();
        if (parts.size() != 1
                || !(parts.get(0) instanceof Type.Instance instance)
                || project.members.isMapped(instance)) {
            return List.of();
        }
        List<Node> names = project.members.of(instance, name).names();
        return names.stream().allMatch(each -> ofInterfaces.contains(each) && !holds(namedBy(each), "?"))
                ? names
                : List.of();
    }

    /** Those on the other side of a class that has all of an interface's members, with no sign that it is used as one. */
    List<Node> mayBeTiedTo(Set<Node> family) {
        Set<Node> found = new LinkedHashSet<>();
        for (Node required : ofInterfaces) {
            for (Node member : ofClasses) {
                if (family.contains(member) != family.contains(required) && covers(member, required)) {
                    found.add(family.contains(member) ? required : member);
                }
            }
        }
        return List.copyOf(found);
    }

    private boolean covers(Node member, Node required) {
        Type instance = project.types.instanceOf(project.members.ownerOf(member));
        List<Node> wanted = Members.bodyOf(project.members.ownerOf(required)).parts();
        return wanted.size() > 1
                && wanted.stream()
                        .allMatch(each -> holds(each, "?")
                                || !project.members
                                        .of(instance, nameOf(each).text())
                                        .names()
                                        .isEmpty());
    }

    private Set<Node> filledInBy(Node member) {
        return filledIn.computeIfAbsent(member, unused -> {
            Set<Node> found = new LinkedHashSet<>();
            Set<Node> seen = new HashSet<>(List.of(project.members.ownerOf(member)));
            Deque<Node> open = new ArrayDeque<>(seen);
            while (!open.isEmpty()) {
                Node type = open.pop();
                List<Type> places =
                        new ArrayList<>(project.members.basesOf(type, Substitution.EMPTY, /* withInterfaces= */ true));
                for (Node reference : referencesTo(type)) {
                    Node around = parent(reference);
                    if (around.is("extends_clause") && seen.add(closest(around, Nodes::isClass))) {
                        open.add(closest(around, Nodes::isClass));
                    } else if (around.is("new_expression")) {
                        places.add(project.expectations.of(around));
                    }
                }
                type.subtree().stream()
                        .filter(node -> node.is("this")
                                && parent(node).is("arguments")
                                && Assignments.ownerOfThis(node).equals(type))
                        .forEach(node -> places.add(project.expectations.of(node)));
                places.stream()
                        .map(place -> project.expectations.memberOfAny(place, name))
                        .filter(meaning ->
                                meaning.status() == Meaning.Status.ALL && ofInterfaces.containsAll(meaning.names()))
                        .forEach(meaning -> found.addAll(meaning.names()));
            }
            return found;
        });
    }

    private List<Node> referencesTo(Node type) {
        Node declared = nameOf(type);
        return !declared.isName()
                ? List.of()
                : project.codebase.filesWith(project.language, declared.text()).stream()
                        .flatMap(file -> project.index(file).file().names(declared.text()).stream())
                        .map(Nodes::referenceOf)
                        .filter(reference -> parent(reference).is("extends_clause", "new_expression")
                                && project.names.of(reference).names().contains(declared))
                        .toList();
    }
}
