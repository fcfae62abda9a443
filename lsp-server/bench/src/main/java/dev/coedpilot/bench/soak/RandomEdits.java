package dev.coedpilot.bench.soak;

import dev.coedpilot.bench.client.Buffer;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Makes random edits that look like a programmer's. It adds about as much as it deletes, so a project keeps its size. */
final class RandomEdits {
    private static final Pattern NAME = Pattern.compile("\\b[A-Za-z_]\\w{4,30}(?=\\()");
    private static final Pattern SHORT_LINE = Pattern.compile("(?md)^.{10,80}\n");
    private static final int BLOCK_LINES = 8;

    private final Random random;

    RandomEdits(Random random) {
        this.random = random;
    }

    /** Types a new line after the pattern of an old one, with a slip that it corrects. */
    void typeLine(Buffer buffer) {
        List<MatchResult> lines = SHORT_LINE.matcher(buffer.text()).results().toList();
        int at = lineStart(buffer);
        String line =
                lines.isEmpty() ? "total = count(items)" : pick(lines).group().stripTrailing();
        buffer.replace(at, at, "\n");
        buffer.type(at, line + "x");
        buffer.replace(at + line.length(), at + line.length() + 1, "");
    }

    /** Renames a function in two places, and leaves the others to the server. The new name is one never seen before. */
    void rename(Buffer buffer) {
        List<MatchResult> names = NAME.matcher(buffer.text()).results().toList();
        if (names.isEmpty()) {
            return;
        }
        String old = pick(names).group();
        String renamed = old.substring(0, 5) + "_" + Integer.toString(random.nextInt(1 << 20), Character.MAX_RADIX);
        names.stream()
                .filter(name -> name.group().equals(old))
                .limit(2)
                .sorted((first, second) -> Integer.compare(second.start(), first.start()))
                .forEach(name -> {
                    buffer.replace(name.start(), name.end(), "");
                    buffer.type(name.start(), renamed);
                });
    }

    void paste(Buffer from, Buffer to) {
        int start = lineStart(from);
        int at = lineStart(to);
        to.replace(at, at, from.text().substring(start, blockEnd(from, start)));
    }

    void deleteLines(Buffer buffer) {
        int start = lineStart(buffer);
        buffer.replace(start, blockEnd(buffer, start), "");
    }

    private int lineStart(Buffer buffer) {
        return buffer.text().lastIndexOf('\n', random.nextInt(buffer.text().length() + 1) - 1) + 1;
    }

    private int blockEnd(Buffer buffer, int start) {
        int end = start;
        for (int lines = 1 + random.nextInt(BLOCK_LINES); lines > 0; lines--) {
            end = Math.max(end, buffer.text().indexOf('\n', end) + 1);
        }
        return end;
    }

    private MatchResult pick(List<MatchResult> matches) {
        return matches.get(random.nextInt(matches.size()));
    }
}
