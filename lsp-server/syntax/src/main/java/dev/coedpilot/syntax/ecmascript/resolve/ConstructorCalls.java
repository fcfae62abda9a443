package dev.coedpilot.syntax.ecmascript.resolve;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.NONE;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.closest;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.inField;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isClass;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.referenceOf;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.syntax.ecmascript.tree.Assignments;
import dev.coedpilot.syntax.ecmascript.tree.Calls;
import dev.coedpilot.syntax.ecmascript.tree.Nodes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The calls of a constructor: by its class's name, by a subclass's that has none of its own, and by {@code super}. */
final class ConstructorCalls {
    private ConstructorCalls() {}

    static Usages of(Project project, Declaration constructor) {
        Set<Use> uses = new LinkedHashSet<>();
        Set<Use> unsettled = new LinkedHashSet<>();
        Node owner = parent(parent(constructor.node()));
        Set<Node> seen = new HashSet<>(List.of(owner));
        Deque<Node> open = new ArrayDeque<>(seen);
        while (!open.isEmpty()) {
            Node type = open.pop();
            type.subtree().stream()
                    .filter(node -> node.is("this") && inField(node, "constructor", "new_expression"))
                    .filter(node ->
                            parent(parent(Assignments.bindingThis(node))).equals(type))
                    .forEach(node -> uses.add(
                            new Use(project.indexOf(type).file(), node.span(), Use.Role.CALL, Use.Renaming.ALIAS)));
            for (Node name :
                    List.of(nameOf(type), parent(type).is("variable_declarator") ? nameOf(parent(type)) : NONE)) {
                Usages usages =
                        name.isName() ? new UsageSearch(project, name, 0).run() : Usages.of(List.of(), List.of());
                usages.unsettled().stream().filter(ConstructorCalls::isNew).forEach(unsettled::add);
                usages.uses().stream().filter(ConstructorCalls::isNew).forEach(uses::add);
                for (Use use : usages.uses()) {
                    Node base = referenceOf(use.file().root().at(use.name().start()));
                    Node subclass =
                            parent(base).is("extends_clause", "class_heritage") ? closest(base, Nodes::isClass) : NONE;
                    if (!exists(subclass) || !seen.add(subclass)) {
                        continue;
                    }
                    List<Node> own = project.index(use.file()).entries(child(subclass, "body"), "constructor");
                    if (own.isEmpty()) {
                        open.add(subclass);
                    }
                    own.stream()
                            .flatMap(each -> each.subtree(node -> !isClass(node)).stream())
                            .filter(node -> node.is("super") && exists(Calls.expressionAt(node)))
                            .forEach(node -> uses.add(new Use(use.file(), node.span(), Use.Role.CALL)));
                }
            }
        }
        return Usages.of(List.copyOf(uses), List.copyOf(unsettled));
    }

    private static boolean isNew(Use use) {
        return Calls.expressionAt(use.file().root().at(use.name().start())).is("new_expression");
    }
}
