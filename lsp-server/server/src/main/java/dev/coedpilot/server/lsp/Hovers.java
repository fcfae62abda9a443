package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.text.LineRange;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.Range;
import org.jspecify.annotations.Nullable;

/** Shows a flag's reason and its best fix. */
record Hovers(Documents documents, Flags flags, ClientFacts client) {
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    /** A name in backticks stays code; any other sign is escaped, as file names can hold all of them. */
    private static final Pattern NAME_OR_SIGN = Pattern.compile("(`[\\w$]+`)|\\p{Punct}");

    @Nullable
    Hover at(@Nullable HoverParams params) {
        if (params == null
                || params.getTextDocument() == null
                || params.getTextDocument().getUri() == null
                || params.getPosition() == null) {
            throw Errors.invalidParams("textDocument and position are required");
        }
        LineRange line = Positions.touchedLines(new Range(params.getPosition(), params.getPosition()));
        return documents
                .findByUri(params.getTextDocument().getUri())
                .flatMap(document -> flags.on(line, document).stream()
                        .findFirst()
                        .map(flag ->
                                new Hover(content(flag.reason(), bestDiff(flag, document), client.showsMarkdown()))))
                .orElse(null);
    }

    private String bestDiff(Flag flag, Document document) {
        View view = new View(documents).through(document);
        return flag.remedies().stream()
                .limit(1)
                .flatMap(best -> best.in(view).stream())
                .map(Rewriting::diff)
                .collect(Collectors.joining());
    }

    static MarkupContent content(String reason, String diff, boolean isMarkdown) {
        if (!isMarkdown) {
            return new MarkupContent(MarkupKind.PLAINTEXT, diff.isEmpty() ? reason : reason + "\n\n" + diff);
        }
        int longest = BACKTICKS
                .matcher(diff)
                .results()
                .mapToInt(run -> run.group().length())
                .max()
                .orElse(0);
        String fence = "`".repeat(Math.max(longest + 1, 3));
        String text = NAME_OR_SIGN.matcher(reason).replaceAll(found -> isHarmless(found) ? "$0" : "\\\\$0");
        return new MarkupContent(
                MarkupKind.MARKDOWN, diff.isEmpty() ? text : text + "\n\n" + fence + "diff\n" + diff + fence);
    }

    /** Some editors show Markdown's escapes as they are, so the signs of an ordinary reason get none. */
    private static boolean isHarmless(MatchResult found) {
        return found.group(1) != null || ".,:".contains(found.group());
    }
}
