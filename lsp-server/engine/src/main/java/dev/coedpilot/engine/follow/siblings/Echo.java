package dev.coedpilot.engine.follow.siblings;

import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.index.NameIndex;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Lines of another file that read as an edit's did, with like lines around them.
 *
 * @param above how many lines that are not blank agree above them
 * @param below and below
 * @param isVerbatim whether the edit's old lines are just the same
 */
record Echo(Edit edit, Place place, int above, int below, boolean isVerbatim) {
    /** More lines that agree prove no more. */
    private static final int REACH = 6;

    private static final Pattern ASYNC = Pattern.compile("\\b(?:async|await) |Async|\\s++");
    private static final Pattern STRING = Pattern.compile("(?<=[:=] ?|return )(?:\"[^\"]*+\"|'[^']*+'|`[^`]*+`)");

    /** A line without what twins are expected to differ in: being asynchronous, and the wording of their texts. */
    static String gist(String line) {
        return line.length() > NameIndex.MAX_LINE_LENGTH
                ? line
                : ASYNC.matcher(STRING.matcher(line).replaceAll("\"\"")).replaceAll("");
    }

    /** @param start the line of {@code other} that would stand for the edit's first */
    static Optional<Echo> at(Edit edit, Text own, String path, Text other, int start) {
        List<String> old = edit.change().before();
        if (start < 0 || start + old.size() > other.size()) {
            return Optional.empty();
        }
        LineRange range = new LineRange(start, start + old.size());
        if (!IntStream.range(0, old.size())
                .allMatch(index -> gist(old.get(index)).equals(gist(other.line(start + index))))) {
            return Optional.empty();
        }
        return Optional.of(new Echo(
                edit,
                new Place(path, range),
                agreeing(own, edit.range().start() - 1, other, start - 1, -1),
                agreeing(own, edit.range().end(), other, range.end(), 1),
                old.equals(other.lines(range))));
    }

    /** Of those that are not blank. */
    static List<String> gists(List<String> lines) {
        return lines.stream().map(Echo::gist).filter(gist -> !gist.isEmpty()).toList();
    }

    /** Whether a string is a value there, as in a locale's table. */
    static boolean hasWording(String line) {
        return STRING.matcher(line).find();
    }

    /** Where both files end, all that could agree does. */
    private static int agreeing(Text own, int ownLine, Text other, int otherLine, int step) {
        int count = 0;
        for (int here = ownLine, there = otherLine; count < REACH; here += step, there += step) {
            boolean ownEnds = here < 0 || here >= own.size();
            boolean otherEnds = there < 0 || there >= other.size();
            if (ownEnds || otherEnds) {
                return ownEnds && otherEnds ? count + 1 : count;
            }
            if (!gist(own.line(here)).equals(gist(other.line(there)))) {
                break;
            }
            count += own.line(here).isBlank() ? 0 : 1;
        }
        return count;
    }

    /** Whether the other file has the new lines close by already, or never had what the edit changed. */
    boolean isDone(Text other) {
        List<String> old = gists(edit.change().before());
        List<String> written = gists(edit.change().after());
        if (old.equals(written)) {
            return !isVerbatim;
        }
        int reach = edit.range().size() + REACH;
        List<String> near = gists(other.lines(
                other.clamp(place.range().start() - reach, place.range().end() + reach)));
        return Collections.indexOfSubList(old, written) < 0 && Collections.indexOfSubList(near, written) >= 0;
    }

    /** The lines that agree, with the edit's own. */
    int support() {
        return above + below + Math.min(place.range().size(), REACH);
    }
}
