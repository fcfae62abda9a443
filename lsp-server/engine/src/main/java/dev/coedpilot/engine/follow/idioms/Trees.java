package dev.coedpilot.engine.follow.idioms;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.text.LineRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Syntax trees as templates see them: without layout, comments and trailing commas, and with strings in one piece. */
final class Trees {
    private static final Pattern REST_OF_LINE = Pattern.compile("[ \\t,;]*+(\\n|//|/\\*|#)");

    private Trees() {}

    static List<Node> children(Node node) {
        if (node.children().isEmpty() || node.isString()) {
            return List.of();
        }
        List<Node> children = new ArrayList<>();
        for (Node child : node.children()) {
            if (!child.isComment()
                    && child.end() > child.start()
                    && !child.type().isBlank()) {
                children.add(child);
            }
        }
        int last = children.size() - 1;
        if (last > 1
                && children.get(last - 1).hasText(",")
                && children.get(last).is(")", "]", "}")) {
            children.remove(last - 1);
        }
        return children;
    }

    static boolean isLeaf(Node node) {
        return node.children().isEmpty() || node.isString();
    }

    static List<Node> leaves(List<Node> nodes) {
        return nodes.stream()
                .flatMap(node -> node.subtree(each -> !each.isString() && !each.isComment()).stream())
                .filter(each -> isLeaf(each) && !each.isComment() && each.end() > each.start())
                .toList();
    }

    /** The texts of their names and literals. */
    static Set<String> words(List<Node> nodes) {
        return leaves(nodes).stream()
                .filter(leaf -> !isSign(leaf))
                .map(Node::text)
                .collect(Collectors.toSet());
    }

    /** Whether it is a keyword or punctuation, rather than something like a name or {@code null}. */
    static boolean isSign(Node node) {
        return node.children().isEmpty()
                && node.hasText(node.type())
                && (!Character.isLetter(node.type().charAt(0))
                        || node.parent()
                                .filter(parent -> parent.parts().contains(node))
                                .isEmpty());
    }

    /** Equal for two nodes that differ only in layout. */
    static String code(Node node) {
        return isLeaf(node) ? node.text() : withoutSpace(node.text());
    }

    static String withoutSpace(String text) {
        StringBuilder kept = new StringBuilder(text.length());
        for (int index = 0; index < text.length(); index++) {
            if (text.charAt(index) > ' ') {
                kept.append(text.charAt(index));
            }
        }
        return kept.toString();
    }

    /** Whether it is one of a list with lines of its own, as a statement, a member or an entry of a table is. */
    static boolean isStatement(SourceFile file, Node node) {
        String content = file.content();
        int before = node.start() - 1;
        while (before >= 0 && (content.charAt(before) == ' ' || content.charAt(before) == '\t')) {
            before--;
        }
        return (before < 0 || content.charAt(before) == '\n')
                && node.field().isEmpty()
                && node.parent()
                        .filter(parent -> !parent.children().get(0).hasText("("))
                        .isPresent()
                && (content.startsWith("\n", node.end() - 1)
                        || REST_OF_LINE
                                .matcher(content)
                                .region(node.end(), content.length())
                                .lookingAt())
                && !isSign(node);
    }

    static boolean isMember(SourceFile file, Node name) {
        return file.content().startsWith(".", name.start() - 1)
                && !file.content().startsWith("..", name.start() - 2);
    }

    static boolean isInImport(SourceFile file, Node node) {
        Node top = node;
        while (top.parent().flatMap(Node::parent).isPresent()) {
            top = top.parent().orElseThrow();
        }
        return file.language().isImport(top);
    }

    /** @param nodes siblings in their order; at least one */
    static Span span(List<Node> nodes) {
        return nodes.get(0).span().union(nodes.get(nodes.size() - 1).span());
    }

    static LineRange lines(SourceFile file, Span span) {
        return new LineRange(file.lineOf(span.start()), file.lineOf(Math.max(span.end() - 1, span.start())) + 1);
    }
}
