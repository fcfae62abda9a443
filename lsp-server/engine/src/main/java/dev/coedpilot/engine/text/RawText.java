package dev.coedpilot.engine.text;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A file's characters as the user has them, with each line's own end: {@code \n}, {@code \r\n}, {@code \r} or none. */
public final class RawText {
    private final String content;
    private final Text text;

    /** Each line's offset, and last the content's length. */
    private final int[] starts;

    /** For new lines where the text has no line end to copy. One that an edit has just removed still counts. */
    private final String lastResort;

    public RawText(String content) {
        this(content, "\n");
    }

    private RawText(String content, String lastResort) {
        this.content = content;
        this.lastResort = lastResort;
        text = Text.of(content);
        starts = new int[text.size() + 1];
        for (int line = 0; line < text.size(); line++) {
            int end = starts[line] + text.line(line).length();
            starts[line + 1] = Math.min(end + (content.startsWith("\r\n", end) ? 2 : 1), content.length());
        }
    }

    public String content() {
        return content;
    }

    public Text text() {
        return text;
    }

    /** The offset of a column in a line. A column past the line means its end, a line past the text the text's end. */
    public int offset(int line, int column) {
        return line >= text.size()
                ? content.length()
                : starts[line] + Math.min(column, text.line(line).length());
    }

    /**
     * Replaces whole lines. Lines that stay keep their ends, and new ones take their neighbour's. A text without a final
     * line end stays so, unless its last line is now empty and would vanish.
     */
    public RawText replace(LineRange range, List<String> lines) {
        return replace(List.of(new Replacement(range, lines)));
    }

    /** Makes several replacements in the same way, none of which may collide with another. */
    public RawText replace(List<Replacement> replacements) {
        List<String> lines = new ArrayList<>();
        List<String> ends = new ArrayList<>();
        int next = 0;
        for (Replacement each :
                replacements.stream().sorted(Replacement.TOP_DOWN).toList()) {
            keep(new LineRange(next, each.range().start()), lines, ends);
            lines.addAll(each.lines());
            ends.addAll(endsFor(each.range(), each.lines()));
            next = each.range().end();
        }
        keep(new LineRange(next, text.size()), lines, ends);
        StringBuilder joined = new StringBuilder();
        for (int line = 0; line < lines.size(); line++) {
            String own = lines.get(line);
            boolean wouldFuse = own.isEmpty()
                    && ends.get(line).equals("\n")
                    && line > 0
                    && joined.charAt(joined.length() - 1) == '\r';
            boolean staysOpen = line == lines.size() - 1 && lacksFinalLineEnd() && !own.isEmpty();
            joined.append(own).append(staysOpen ? "" : wouldFuse ? "\r" : ends.get(line));
        }
        return new RawText(joined.toString(), endNear(0));
    }

    private void keep(LineRange range, List<String> lines, List<String> ends) {
        lines.addAll(text.lines(range));
        IntStream.range(range.start(), range.end()).mapToObj(this::endNear).forEach(ends::add);
    }

    /** What one replacement changes. It takes no longer in a long text. */
    public Splice splice(Replacement replacement) {
        // The lines that can lend their ends to new ones.
        LineRange around =
                text.clamp(replacement.range().start() - 2, replacement.range().end() + 1);
        RawText part = new RawText(content.substring(starts[around.start()], starts[around.end()]), lastResort);
        Splice splice =
                Splice.between(part, part.replace(replacement.range().movedBy(-around.start()), replacement.lines()));
        return new Splice(
                splice.startLine() + around.start(),
                splice.startColumn(),
                splice.endLine() + around.start(),
                splice.endColumn(),
                splice.text());
    }

    /** Its lines, each with its end. */
    public Text wholeLines() {
        return new Text(
                IntStream.range(0, text.size()).mapToObj(this::wholeLine).toList());
    }

    /** The characters to put in place of a range's, so that it holds {@code lines}. */
    public String replacement(LineRange range, List<String> lines) {
        if (lines.isEmpty()) {
            return "";
        }
        RawText result = replace(range, lines);
        return result.content.substring(starts[range.start()], result.starts[range.start() + lines.size()]);
    }

    private List<String> endsFor(LineRange range, List<String> lines) {
        Diff toOld = Diff.between(new Text(lines), new Text(text.lines(range)));
        return IntStream.range(0, lines.size())
                .map(index -> toOld.follow(new LineRange(index, index + 1))
                        .map(LineRange::start)
                        .orElse(Math.min(index, range.size() - 1)))
                .mapToObj(oldIndex -> endNear(range.start() + oldIndex))
                .toList();
    }

    String wholeLine(int line) {
        return content.substring(starts[line], starts[line + 1]);
    }

    boolean lacksFinalLineEnd() {
        return text.size() > 0 && ownEnd(text.size() - 1).isEmpty();
    }

    private String endNear(int line) {
        int lastEnded = text.size() - (lacksFinalLineEnd() ? 2 : 1);
        return lastEnded < 0 ? lastResort : ownEnd(Math.min(Math.max(line, 0), lastEnded));
    }

    private String ownEnd(int line) {
        return content.substring(starts[line] + text.line(line).length(), starts[line + 1]);
    }
}
