package dev.coedpilot.syntax.ecmascript.tree;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.NONE;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.closest;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.inField;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isFunction;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isTypeScript;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.lastName;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import java.util.HashMap;
import java.util.Map;

/** JavaScript declares members by assigning to them: {@code this.a = 1}, {@code A.prototype.b = f}, {@code exports.c = 2}. */
public final class Assignments {
    /** The first assignment to each name, by the text of what it is a member of or, for {@code this}, by its owner. */
    private final Map<Object, Map<String, Node>> first = new HashMap<>();

    public Assignments(SourceFile file) {
        for (Node node : file.root().subtree()) {
            if (node.is("member_expression") && inField(node, "left", "assignment_expression")) {
                Object holder = holderOf(node, isTypeScript(file.path()));
                if (!holder.equals(NONE)) {
                    first.computeIfAbsent(holder, unused -> new HashMap<>())
                            .putIfAbsent(lastName(node).text(), lastName(node));
                }
            }
        }
    }

    private static Object holderOf(Node target, boolean isTyped) {
        Node object = child(target, "object");
        if (object.is("this")) {
            return isTyped ? NONE : ownerOfThis(object);
        }
        boolean isNamed = object.is("identifier")
                || object.hasText("module.exports")
                || lastName(object).hasText("prototype");
        if (!isNamed
                || target.hasText("module.exports")
                || lastName(target).hasText("prototype")
                || exists(closest(target, Nodes::isFunction))) {
            return NONE;
        }
        return object.hasText("module.exports") ? "exports" : object.text();
    }

    /** The class or constructor function whose instance {@code this} is. */
    public static Node ownerOfThis(Node self) {
        Node member = bindingThis(self);
        if (parent(member).is("class_body")) {
            return holds(member, "static") ? NONE : parent(parent(member));
        }
        return member.is("function_declaration") ? member : NONE;
    }

    /** The function or member of a class that gives {@code this} its meaning. */
    public static Node bindingThis(Node self) {
        return closest(
                self,
                around -> parent(around).is("class_body")
                        || (exists(child(around, "body")) && isFunction(around) && !around.is("arrow_function")));
    }

    /** @param holder such as {@code exports} or {@code View.prototype} */
    public Node toMemberOf(String holder, String name) {
        return first.getOrDefault(holder, Map.of()).getOrDefault(name, NONE);
    }

    public Node toThis(Node owner, String name) {
        return first.getOrDefault(owner, Map.of()).getOrDefault(name, NONE);
    }

    public boolean addsTo(String holder) {
        return first.containsKey(holder);
    }

    /** Whether it is the first assignment to its member. */
    public boolean declares(Node name) {
        return inField(name, "property", "member_expression")
                && inField(parent(name), "left", "assignment_expression")
                && name.equals(first.getOrDefault(holderOf(parent(name), /* isTyped= */ false), Map.of())
                        .get(name.text()));
    }
}
