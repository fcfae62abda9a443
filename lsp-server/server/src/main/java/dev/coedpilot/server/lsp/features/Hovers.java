package dev.coedpilot.server.lsp.features;

import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.server.lsp.convert.ClientSupport;
import dev.coedpilot.server.lsp.convert.Errors;
import dev.coedpilot.server.lsp.convert.Positions;
import dev.coedpilot.server.session.QuickFixes;
import dev.coedpilot.server.session.documents.Documents;
import java.util.concurrent.CompletableFuture;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.jspecify.annotations.Nullable;

/** Shows a flag's reason and its best fix. */
public record Hovers(Documents documents, QuickFixes quickFixes, ClientSupport client) {
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    /** A name in backticks stays code; any other sign is escaped, as file names can hold all of them. */
    private static final Pattern NAME_OR_SIGN = Pattern.compile("(`[\\w$]+`)|\\p{Punct}");

    @JsonRequest("textDocument/hover")
    public CompletableFuture<@Nullable Hover> hover(@Nullable HoverParams params) {
        if (params == null
                || params.getTextDocument() == null
                || params.getTextDocument().getUri() == null
                || params.getPosition() == null) {
            throw Errors.invalidParams("textDocument and position are required");
        }
        LineRange line = Positions.touchedLines(new Range(params.getPosition(), params.getPosition()));
        return CompletableFuture.completedFuture(documents
                .findByUri(params.getTextDocument().getUri())
                .flatMap(document -> quickFixes.explain(line, document))
                .map(found -> new Hover(content(found.reason(), found.diff(), client.showsMarkdown())))
                .orElse(null));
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
