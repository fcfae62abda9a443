package dev.coedpilot.syntax.ecmascript.resolve;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.closest;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isClass;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.namedBy;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.ofType;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;

import dev.coedpilot.engine.syntax.Node;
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
 * instance is put in its place.
 */
final class Conformance {
    private final Project project;
    private final String name;
    private final List<Node> ofClasses = new ArrayList<>();
    private final List<Node> ofInterfaces = new ArrayList<>();
    private final Map<Node, Set<Node>> filledIn = new HashMap<>();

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
        return tied;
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
