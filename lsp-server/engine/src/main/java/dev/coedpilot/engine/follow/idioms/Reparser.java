package dev.coedpilot.engine.follow.idioms;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tries an edit on the smallest statement around it that parses alone. So no table of precedence is needed. */
record Reparser(SourceFile file, Span statement, String terminator) {
    private static final int NEAR_ANCESTORS = 3;
    private static final int SHORT_CHARACTERS = 600;

    /** A quick trial in the expressions just around a site, whose statement may be a table of a thousand lines. */
    static boolean keepsWholeNearby(Site site, TextEdit edit, List<Span> parts) {
        Node first = site.nodes().get(0);
        Stream<Span> around = Trees.isStatement(site.file(), first)
                ? Stream.of(site.span())
                : first.ancestors().limit(NEAR_ANCESTORS).map(Node::span);
        return around.filter(span -> span.end() - span.start() <= SHORT_CHARACTERS)
                .anyMatch(span -> new Reparser(site.file(), span, ";\n").keepsWhole(edit, parts));
    }

    /** Empty if the site is in broken code. */
    static Optional<Reparser> around(Site site) {
        SourceFile file = site.file();
        Node first = site.nodes().get(0);
        return Stream.concat(Stream.of(first), first.ancestors())
                .filter(node -> node.span().contains(site.span()))
                .filter(node -> node.parent().isEmpty() || Trees.isStatement(file, node))
                .map(node -> new Reparser(file, file.wholeLines(node.span()), ""))
                .filter(reparser ->
                        reparser.keepsWhole(new TextEdit(site.span(), file.content(site.span())), List.of()))
                .findFirst();
    }

    boolean keepsWhole(TextEdit edit, List<Span> parts) {
        return torn(edit, parts).filter(Set::isEmpty).isPresent();
    }

    /**
     * The indexes of the parts that do not become one subtree each; empty if the result does not parse.
     *
     * @param parts of the edit's text
     */
    Optional<Set<Integer>> torn(TextEdit edit, List<Span> parts) {
        String head = file.content(new Span(statement.start(), edit.span().start()));
        String tail = file.content(new Span(edit.span().end(), statement.end()));
        Node root = file.language().parse(file.path(), head + edit.text() + tail + terminator);
        if (root.subtree().stream().anyMatch(Node::isError)) {
            return Optional.empty();
        }
        return Optional.of(IntStream.range(0, parts.size())
                .filter(index -> !hasNodeAt(root, parts.get(index).movedBy(head.length())))
                .boxed()
                .collect(Collectors.toSet()));
    }

    private static boolean hasNodeAt(Node root, Span span) {
        Node first = root.at(span.start());
        return Stream.concat(Stream.of(first), first.ancestors())
                .anyMatch(node -> node.span().equals(span));
    }
}
