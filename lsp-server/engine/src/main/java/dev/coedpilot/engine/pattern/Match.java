package dev.coedpilot.engine.pattern;

import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.text.Token;
import java.util.List;
import java.util.stream.IntStream;

/** New text for a stretch of a file. The text may hold line ends. */
record Match(int startLine, int startColumn, int endLine, int endColumn, String text) {
    /** Whole lines and what they become. */
    record Result(LineRange range, List<String> lines) {
        /** Whether it takes away the declaration of an indented block, and leaves some of the block behind. */
        boolean orphansLinesOf(Text file) {
            return lines.stream().noneMatch(own -> own.contains(":"))
                    && IntStream.range(range.start(), range.end())
                            .anyMatch(line -> file.line(line).stripTrailing().endsWith(":")
                                    && Layout.block(file, line).end() > range.end());
        }
    }

    static Match ofTokens(Token first, Token last, String text) {
        return new Match(first.line(), first.start(), last.line(), last.end(), text);
    }

    static Match ofLines(Text file, LineRange range, List<String> lines) {
        String text = String.join("\n", lines);
        if (range.isEmpty() && range.start() == 0) {
            return new Match(0, 0, 0, 0, text + "\n");
        }
        int last = range.end() - 1;
        int end = file.line(last).length();
        return range.isEmpty()
                ? new Match(last, end, last, end, "\n" + text)
                : new Match(range.start(), 0, last, end, text);
    }

    boolean staysInLine() {
        return startLine == endLine && startColumn < endColumn && text.indexOf('\n') < 0;
    }

    boolean touches(Match other) {
        return startColumn <= other.endColumn && other.startColumn <= endColumn;
    }

    /** One match for two that stay in the same line and do not touch. */
    Match joinedWith(Match later, String line) {
        return new Match(
                startLine,
                startColumn,
                endLine,
                later.endColumn,
                text + line.substring(endColumn, later.startColumn) + later.text);
    }

    /** Only the lines that change. A line that is left blank goes. */
    Result in(Text file) {
        String whole = file.line(startLine).substring(0, startColumn)
                + text
                + file.line(endLine).substring(endColumn);
        List<String> lines = whole.isBlank() ? List.of() : List.of(whole.split("\n", -1));
        int start = startLine;
        int end = endLine + 1;
        while (start < end && !lines.isEmpty() && file.line(start).equals(lines.get(0))) {
            lines = lines.subList(1, lines.size());
            start++;
        }
        while (start < end && !lines.isEmpty() && file.line(end - 1).equals(lines.get(lines.size() - 1))) {
            lines = lines.subList(0, lines.size() - 1);
            end--;
        }
        return new Result(new LineRange(start, end), lines);
    }
}
