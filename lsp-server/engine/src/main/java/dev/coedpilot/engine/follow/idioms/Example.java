package dev.coedpilot.engine.follow.idioms;

import dev.coedpilot.engine.follow.idioms.Template.Branch;
import dev.coedpilot.engine.follow.idioms.Template.Hole;
import dev.coedpilot.engine.follow.idioms.Template.Item;
import dev.coedpilot.engine.follow.idioms.Template.Leaf;
import dev.coedpilot.engine.follow.idioms.Template.Shape;
import dev.coedpilot.engine.follow.idioms.TreeDiff.Difference;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One difference that an edit made, as a template.
 *
 * @param site where it was made, in the file as it was
 * @param written the items that stand there now
 */
record Example(Edit edit, Template template, Site site, SourceFile now, List<Item> written, Difference difference) {
    /** @param locals the names of the file's local variables and parameters */
    static Example of(Edit edit, Difference difference, SourceFile old, SourceFile now, Set<String> locals) {
        Holes holes = new Holes(difference, locals);
        List<Shape> shapes = difference.before().stream()
                .map(node -> holes.shape(node, true))
                .toList();
        List<Item> written = new ArrayList<>();
        Set<String> kept = difference.before().stream().map(Trees::code).collect(Collectors.toSet());
        boolean onlyAdds = difference.after().stream().map(Trees::code).toList().containsAll(kept);
        // What a new statement happens to share with its neighbour is not taken from there.
        difference.after().forEach(node -> holes.write(node, onlyAdds && !kept.contains(Trees.code(node)), written));
        Template template =
                new Template(shapes, written.stream().map(Item::label).toList());
        Site site = new Site(
                old, difference.before(), template.match(difference.before()).orElseThrow());
        return new Example(edit, template, site, now, written, difference);
    }

    /** The names that it writes and did not find there. */
    List<Node> broughtNames() {
        Set<String> found = site.items().stream().map(Item::label).collect(Collectors.toSet());
        return written.stream()
                .filter(item -> !item.isHole() && item.node().isName() && !found.contains(item.label()))
                .map(Item::node)
                .toList();
    }

    /** The names that it takes away. */
    List<Node> droppedNames() {
        return site.tokens().stream()
                .filter(token -> token.isName() && !template.after().contains(token.text()))
                .toList();
    }

    /** Whether it puts one token for another. */
    boolean swapsToken() {
        return site.items().size() == 1 && site.tokens().size() == 1 && written.size() == 1;
    }

    boolean changesTokens() {
        return !site.items().stream().map(Item::label).toList().equals(template.after());
    }

    boolean swapsLiteral() {
        Node token = site.items().get(0).node();
        return swapsToken() && !token.isName() && !Trees.isSign(token);
    }

    boolean writesOneNode() {
        return difference.after().size() == 1 && !isHeading();
    }

    boolean addsStatement() {
        return difference.after().size() > difference.before().size() && !isHeading();
    }

    /** Whether it changes all of a node but its body. */
    boolean isHeading() {
        return site.nodes().size() > 1
                && !site.nodes().stream().allMatch(node -> node.is(",", ";") || Trees.isStatement(site.file(), node));
    }

    /** Whether code that it carries over is indented otherwise than it was. */
    boolean addsLevel() {
        return written.stream()
                .filter(item -> item.isHole() && Trees.isStatement(now, item.node()))
                .anyMatch(item -> site.items().stream()
                        .filter(old -> old.label().equals(item.label()))
                        .noneMatch(old -> site.file()
                                .indentAt(old.node().start())
                                .equals(now.indentAt(item.node().start()))));
    }

    /** Finds the largest subtrees that both sides have. */
    private static final class Holes {
        private final Set<String> carried = new HashSet<>();
        private final Map<String, String> labels = new HashMap<>();

        /** Variables that the new code uses once more. They are holes of their own, as their names may differ. */
        private final Set<String> reused = new HashSet<>();

        Holes(Difference difference, Set<String> locals) {
            Map<String, Long> before = countNames(difference.before());
            countNames(difference.after()).forEach((name, count) -> {
                if (locals.contains(name) && count > before.getOrDefault(name, count)) {
                    reused.add(name);
                }
            });
            Set<String> old = difference.before().stream()
                    .flatMap(node -> node.subtree(each -> !each.isString()).stream())
                    .map(Trees::code)
                    .collect(Collectors.toSet());
            difference.after().forEach(node -> findCarried(node, old));
        }

        private static Map<String, Long> countNames(List<Node> nodes) {
            return Trees.leaves(nodes).stream()
                    .filter(Node::isName)
                    .collect(Collectors.groupingBy(Node::text, Collectors.counting()));
        }

        private void findCarried(Node node, Set<String> old) {
            String code = Trees.code(node);
            if (old.contains(code) && canBeHole(node)) {
                carried.add(code);
            } else {
                Trees.children(node).forEach(child -> findCarried(child, old));
            }
        }

        private boolean canBeHole(Node node) {
            Set<String> words = Trees.words(List.of(node));
            return !words.isEmpty() && (Trees.isLeaf(node) || Collections.disjoint(words, reused));
        }

        Shape shape(Node node, boolean isOutermost) {
            String code = Trees.code(node);
            if (carried.contains(code) && !Trees.isSign(node) && !node.isError()) {
                // No token starts with a space.
                String label = labels.computeIfAbsent(code, unused -> " " + labels.size());
                return new Hole(label, isOutermost ? node.type() : "");
            }
            return Trees.isLeaf(node)
                    ? new Leaf(code, node.type())
                    : new Branch(
                            node.type(),
                            Trees.children(node).stream()
                                    .map(child -> shape(child, false))
                                    .toList());
        }

        void write(Node node, boolean isNew, List<Item> items) {
            String code = Trees.code(node);
            String label = Trees.isSign(node) || (isNew && !reused.contains(code)) ? null : labels.get(code);
            if (label != null) {
                items.add(new Item(node, label, true));
            } else if (Trees.isLeaf(node)) {
                items.add(new Item(node, node.text(), false));
            } else {
                Trees.children(node).forEach(child -> write(child, isNew, items));
            }
        }
    }
}
