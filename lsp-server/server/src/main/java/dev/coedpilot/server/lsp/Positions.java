package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.RawText;
import dev.coedpilot.engine.text.Splice;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.jspecify.annotations.Nullable;

/** Converts between LSP's positions, whose columns count UTF-16 units, and the engine's lines. */
final class Positions {
    private Positions() {}

    static Range rangeOf(LineRange lines) {
        return new Range(new Position(lines.start(), 0), new Position(lines.end(), 0));
    }

    /** The inverse of {@link #rangeOf}. The end of the text counts as the start of a line, with or without a line end. */
    static LineRange wholeLines(Range range, RawText raw) {
        int start = lineStartingAt(range.getStart(), raw);
        int end = lineStartingAt(range.getEnd(), raw);
        if (end < start) {
            throw Errors.invalidParams("the range ends before it starts");
        }
        return new LineRange(start, end);
    }

    /** The lines that a selection or a caret is on. */
    static LineRange touchedLines(Range range) {
        int start = Math.max(range.getStart().getLine(), 0);
        int last = range.getEnd().getLine() - (range.getEnd().getCharacter() == 0 ? 1 : 0);
        return new LineRange(start, (int) Math.min(Math.max(last, start) + 1L, Integer.MAX_VALUE));
    }

    /** Applies one change event; without a range it is the whole text. Positions out of range are clamped. */
    static RawText apply(RawText raw, @Nullable Range range, String text) {
        if (range == null) {
            return new RawText(text);
        }
        int one = offset(range.getStart(), raw);
        int other = offset(range.getEnd(), raw);
        return new RawText(raw.content().substring(0, Math.min(one, other))
                + text
                + raw.content().substring(Math.max(one, other)));
    }

    static TextEdit editOf(Splice splice) {
        return new TextEdit(
                new Range(new Position(splice.startLine(), 0), new Position(splice.endLine(), splice.endColumn())),
                splice.text());
    }

    private static int offset(Position position, RawText raw) {
        return raw.offset(Math.max(position.getLine(), 0), Math.max(position.getCharacter(), 0));
    }

    private static int lineStartingAt(@Nullable Position position, RawText raw) {
        int lines = raw.text().size();
        if (position == null || position.getLine() < 0 || position.getLine() > lines) {
            throw Errors.invalidParams("the range must start and end within the file's " + lines + " lines");
        }
        if (position.getCharacter() == 0) {
            return position.getLine();
        }
        if (offset(position, raw) == raw.content().length()) {
            return lines;
        }
        throw Errors.invalidParams("the range must cover whole lines, from the start of one to the start of another");
    }
}
