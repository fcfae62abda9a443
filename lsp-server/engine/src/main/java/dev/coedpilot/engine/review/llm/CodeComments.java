package dev.coedpilot.engine.review.llm;

import dev.coedpilot.engine.review.Intention;
import dev.coedpilot.engine.text.Lexer;
import dev.coedpilot.engine.text.Token;
import dev.coedpilot.engine.workspace.FileName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Comment consistency: models explain their change in the code, which nobody asked for.
 *
 * @param form what a comment at the end of a line looks like, as a regular expression
 */
record CodeComments(String form) {
    private static final Set<String> WITH_HASH = Set.of("py", "rb", "sh", "yml", "yaml", "toml", "pl", "r");

    /** In an unknown language nothing counts as one, since {@code //} may divide or be part of a URL. */
    static CodeComments in(String path) {
        FileName file = FileName.of(path);
        return new CodeComments(WITH_HASH.contains(file.extension()) ? "#.*" : file.isCode() ? "//.*|/\\*.*\\*/" : "");
    }

    /** The lines without the comments that are new, unless the intention brings or changes one. */
    List<String> withoutNew(List<String> lines, List<String> old, Intention intention) {
        Set<String> known = old.stream().map(this::ending).collect(Collectors.toSet());
        boolean isAboutComment =
                !intention.old().isBlank() && known.stream().anyMatch(comment -> comment.contains(intention.old()));
        if (isAboutComment
                || intention.next().lines().anyMatch(line -> !ending(line).isEmpty())) {
            return lines;
        }
        List<String> kept = new ArrayList<>();
        for (String line : lines) {
            String comment = ending(line);
            String code = line.substring(0, line.lastIndexOf(comment)).stripTrailing();
            if (comment.isEmpty() || known.contains(comment)) {
                kept.add(line);
            } else if (!code.isEmpty()) {
                kept.add(code);
            }
        }
        return kept;
    }

    /** The one that ends the line; empty if none does. */
    private String ending(String line) {
        List<Token> tokens = Lexer.tokens(line, 0);
        int first = tokens.size();
        while (first > 0 && tokens.get(first - 1).zone() == Token.Zone.COMMENT) {
            first--;
        }
        int start = first == tokens.size() ? line.length() : tokens.get(first).start();
        String comment = line.substring(start).strip();
        boolean standsApart = start == 0 || Character.isWhitespace(line.charAt(start - 1));
        return standsApart && comment.matches(form) ? comment : "";
    }
}
