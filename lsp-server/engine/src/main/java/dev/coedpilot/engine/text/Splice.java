package dev.coedpilot.engine.text;

/** Replaces the characters between two positions, for formats that count lines and columns. Both count from 0. */
public record Splice(int startLine, int startColumn, int endLine, int endColumn, String text) {
    /** In place of all that there was. */
    public static Splice whole(String text) {
        return new Splice(0, 0, Integer.MAX_VALUE, 0, text);
    }

    public boolean isWhole() {
        return equals(whole(text));
    }

    /**
     * The fewest whole lines that turn one text into another, different one. Editors disagree about columns, so it ends
     * at the start of a line, unless the text ends without a line end.
     */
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
                ? new Splice(top, 0, oldEnd - 1, before.text().line(oldEnd - 1).length(), text)
                : new Splice(top, 0, oldEnd, 0, text);
    }
}
