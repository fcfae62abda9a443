package dev.coedpilot.engine.text;

/**
 * Replaces the characters from the start of one line up to a position, for formats that count lines and columns.
 * Editors disagree about columns, so the end is the start of a line too, unless the text ends without a line end.
 */
public record Splice(int startLine, int endLine, int endColumn, String text) {
    /** The fewest whole lines that turn one text into another, different one. */
    public static Splice between(RawText before, RawText after) {
        int shortest = Math.min(before.text().size(), after.text().size());
        int top = 0;
        while (top < shortest && before.wholeLine(top).equals(after.wholeLine(top))) {
            top++;
        }
        int oldEnd = before.text().size();
        int newEnd = after.text().size();
        while (Math.min(oldEnd, newEnd) > top && before.wholeLine(oldEnd - 1).equals(after.wholeLine(newEnd - 1))) {
            oldEnd--;
            newEnd--;
        }
        String text = after.content().substring(after.offset(top, 0), after.offset(newEnd, 0));
        return oldEnd == before.text().size() && before.lacksFinalLineEnd()
                ? new Splice(top, oldEnd - 1, before.text().line(oldEnd - 1).length(), text)
                : new Splice(top, oldEnd, 0, text);
    }
}
