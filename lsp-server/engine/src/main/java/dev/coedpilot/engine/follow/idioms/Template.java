package dev.coedpilot.engine.follow.idioms;

import dev.coedpilot.engine.syntax.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a change takes away and what it writes, with a hole for each subtree that it carries over. Edits agree if their
 * templates are equal. What must be in the holes and around them is the {@link Context}'s to say.
 *
 * @param after the labels of its {@link Item}s
 */
record Template(List<Shape> before, List<String> after) {
    sealed interface Shape {}

    /** @param type empty for any */
    record Hole(String label, String type) implements Shape {}

    record Leaf(String text, String type) implements Shape {}

    record Branch(String type, List<Shape> children) implements Shape {}

    /**
     * A token or a filled hole in some code.
     *
     * @param label a token's text, or the hole's label
     */
    record Item(Node node, String label, boolean isHole) {}

    /** The items of siblings from the first on, if they have this shape. */
    Optional<List<Item>> match(List<Node> siblings) {
        List<Item> items = new ArrayList<>();
        if (!matches(before, siblings, items)) {
            return Optional.empty();
        }
        Map<String, Node> filled = new HashMap<>();
        for (Item item : items) {
            Node first = item.isHole() ? filled.putIfAbsent(item.label(), item.node()) : null;
            if (first != null && !Trees.code(first).equals(Trees.code(item.node()))) {
                return Optional.empty();
            }
        }
        return Optional.of(items);
    }

    private static boolean matches(List<Shape> shapes, List<Node> nodes, List<Item> items) {
        if (shapes.size() != nodes.size()) {
            return false;
        }
        for (int index = 0; index < shapes.size(); index++) {
            if (!matches(shapes.get(index), nodes.get(index), items)) {
                return false;
            }
        }
        return true;
    }

    private static boolean matches(Shape shape, Node node, List<Item> items) {
        if (shape instanceof Branch branch) {
            return node.type().equals(branch.type()) && matches(branch.children(), Trees.children(node), items);
        }
        if (shape instanceof Leaf leaf) {
            return node.type().equals(leaf.type())
                    && node.hasText(leaf.text())
                    && items.add(new Item(node, leaf.text(), false));
        }
        Hole hole = (Hole) shape;
        return (hole.type().isEmpty() ? !Trees.isSign(node) : node.type().equals(hole.type()))
                && !node.isError()
                && items.add(new Item(node, hole.label(), true));
    }
}
