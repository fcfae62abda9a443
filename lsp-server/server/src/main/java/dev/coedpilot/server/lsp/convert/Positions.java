package dev.coedpilot.server.lsp.convert;

import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Splice;
import dev.coedpilot.server.session.documents.Document;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.jspecify.annotations.Nullable;

/** Converts between LSP's ranges and the engine's whole lines. */
public final class Positions {
    private Positions() {}

    public static Range rangeOf(LineRange lines) {
        return new Range(new Position(lines.start(), 0), new Position(lines.end(), 0));
    }

    public static Range rangeOf(Splice splice) {
        return new Range(
                new Position(splice.startLine(), splice.startColumn()),
                new Position(splice.endLine(), splice.endColumn()));
    }

    public static boolean isComplete(@Nullable Range range) {
        return range != null && range.getStart() != null && range.getEnd() != null;
    }

    /**
     * The inverse of {@link #rangeOf(LineRange)}. The end of the text counts as the start of a line, with or without a
     * line end.
     */
    public static LineRange wholeLines(Range range, Document document) {
        int start = lineStartingAt(range.getStart(), document);
        int end = lineStartingAt(range.getEnd(), document);
        if (end < start) {
            throw Errors.invalidParams("the range ends before it starts");
        }
        return new LineRange(start, end);
    }

    public static boolean isCaret(Range range) {
        return range.getStart().equals(range.getEnd());
    }

    /** The lines that a selection or a caret is on. */
    public static LineRange touchedLines(Range range) {
        int start = Math.max(range.getStart().getLine(), 0);
        int last = Math.max(range.getEnd().getLine(), 0) - (range.getEnd().getCharacter() == 0 ? 1 : 0);
        return new LineRange(start, (int) Math.min(Math.max(last, start) + 1L, Integer.MAX_VALUE));
    }

    private static int lineStartingAt(@Nullable Position position, Document document) {
        int lines = document.text().size();
        if (position == null || position.getLine() < 0 || position.getLine() > lines) {
            throw Errors.invalidParams("the range must start and end within the file's " + lines + " lines");
        }
        if (position.getCharacter() == 0) {
            return position.getLine();
        }
        if (document.columns().offset(document.content(), position.getLine(), position.getCharacter())
                == document.content().length()) {
            return lines;
        }
        throw Errors.invalidParams("the range must cover whole lines, from the start of one to the start of another");
    }
}
