package dev.coedpilot.engine.text;

/** Lines {@code start} up to but not including {@code end}, from 0. An empty range is the gap before {@code start}. */
public record LineRange(int start, int end) {
    public LineRange {
        if (start < 0 || end < start) {
            throw new IllegalArgumentException("not a range of lines: " + start + " to " + end);
        }
    }

    public static LineRange gapBefore(int line) {
        return new LineRange(line, line);
    }

    public int size() {
        return end - start;
    }

    public boolean isEmpty() {
        return start == end;
    }

    public boolean contains(int line) {
        return start <= line && line < end;
    }

    /** Whether a change of one disturbs the other: they share a line, or one is a gap inside or equal to the other. */
    public boolean collidesWith(LineRange other) {
        return equals(other) || (start < other.end && other.start < end);
    }

    /** Whether it is on these lines, or as a gap next to them. */
    public boolean isOn(LineRange lines) {
        return isEmpty() ? distanceTo(lines) == 0 : collidesWith(lines);
    }

    /** The number of lines between the two. */
    public int distanceTo(LineRange other) {
        return Math.max(0, Math.max(start - other.end, other.start - end));
    }

    /** One of its lines, counted from its start. */
    public LineRange line(int index) {
        return new LineRange(start + index, start + index + 1);
    }

    public LineRange movedBy(int lines) {
        return new LineRange(start + lines, end + lines);
    }
}
