package dev.coedpilot.syntax.java;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import java.util.Optional;
import java.util.regex.Pattern;

/** The text of documentation comments. */
final class Javadoc {
    private static final Pattern BEFORE_PARAMETER = Pattern.compile("@param\\s+$");

    private Javadoc() {}

    static boolean isOne(Node node) {
        return node.is("block_comment") && node.text().startsWith("/**");
    }

    static boolean isParameterTag(SourceFile file, Span word) {
        return isOne(file.root().at(word.start()))
                && BEFORE_PARAMETER
                        .matcher(file.content())
                        .region(file.lineStart(file.lineOf(word.start())), word.start())
                        .find();
    }

    static Optional<Node> documentedBy(Node comment) {
        return comment.parent()
                .flatMap(parent -> parent.children().stream()
                        .filter(each -> each.start() >= comment.end() && !each.isComment())
                        .findFirst());
    }
}
