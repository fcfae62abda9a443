package dev.coedpilot.server.session.documents;

import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.Hunk;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.RawText;
import dev.coedpilot.engine.text.Splice;
import dev.coedpilot.engine.text.Text;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds the least that a client must change. */
public final class MinimalEdits {
    private static final Pattern PIECE =
            Pattern.compile("\\r\\n|\\w+|.", Pattern.UNICODE_CHARACTER_CLASS | Pattern.DOTALL);

    /** Some clients count an emoji as one unit whatever they declare. */
    private static final Pattern MISCOUNTED = Pattern.compile("[^\\u0000-\\uFFFF]");

    /** In a guessed encoding, two such bytes in a row may be one character. */
    private static final Pattern MAYBE_WIDE = Pattern.compile("\\P{ASCII}{2}");

    private MinimalEdits() {}

    /** From the top down. Each replaces whole words. */
    public static List<Splice> between(Document document, RawText result) {
        Text before = document.raw().wholeLines();
        Text after = result.wholeLines();
        return Diff.between(before, after).hunks().stream()
                .flatMap(Hunk::lineByLine)
                .map(hunk ->
                        edit(document, hunk.before().start(), before.lines(hunk.before()), after.lines(hunk.after())))
                .toList();
    }

    /** The same as one edit. */
    public static Splice spanning(Document document, RawText result) {
        Splice splice = Splice.between(document.raw(), result);
        int end = splice.endLine() + (splice.endColumn() > 0 ? 1 : 0);
        return edit(
                document,
                splice.startLine(),
                document.raw().wholeLines().lines(new LineRange(splice.startLine(), end)),
                List.of(splice.text()));
    }

    private static Splice edit(Document document, int line, List<String> before, List<String> after) {
        List<String> old = pieces(before);
        List<String> now = pieces(after);
        int shortest = Math.min(old.size(), now.size());
        int head = 0;
        while (head < shortest && old.get(head).equals(now.get(head))) {
            head++;
        }
        int tail = 0;
        while (head + tail < shortest && old.get(old.size() - tail - 1).equals(now.get(now.size() - tail - 1))) {
            tail++;
        }
        while (isDoubtful(old.subList(0, head), document)) {
            head--;
        }
        while (tail > 0 && isDoubtful(old.subList(0, old.size() - tail), document)) {
            tail--;
        }
        List<String> toStart = old.subList(0, head);
        List<String> toEnd = old.subList(0, old.size() - tail);
        return new Splice(
                lineAfter(toStart, line),
                columnAfter(toStart, line, document),
                lineAfter(toEnd, line),
                columnAfter(toEnd, line, document),
                String.join("", now.subList(head, now.size() - tail)));
    }

    private static List<String> pieces(List<String> lines) {
        return PIECE.matcher(String.join("", lines))
                .results()
                .map(MatchResult::group)
                .toList();
    }

    /** Whether a client might not agree on the column after these pieces. */
    private static boolean isDoubtful(List<String> pieces, Document document) {
        return (document.isGuessed() ? MAYBE_WIDE : MISCOUNTED)
                .matcher(lastLine(pieces))
                .find();
    }

    private static int lineAfter(List<String> pieces, int firstLine) {
        return firstLine + (int) pieces.stream().filter(MinimalEdits::isLineEnd).count();
    }

    private static int columnAfter(List<String> pieces, int firstLine, Document document) {
        return document.columns().width((lineAfter(pieces, firstLine) == 0 ? document.mark() : "") + lastLine(pieces));
    }

    private static String lastLine(List<String> pieces) {
        int start = pieces.size();
        while (start > 0 && !isLineEnd(pieces.get(start - 1))) {
            start--;
        }
        return String.join("", pieces.subList(start, pieces.size()));
    }

    private static boolean isLineEnd(String piece) {
        return piece.endsWith("\n") || piece.equals("\r");
    }
}
