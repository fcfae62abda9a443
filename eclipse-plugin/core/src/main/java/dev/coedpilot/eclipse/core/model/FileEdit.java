package dev.coedpilot.eclipse.core.model;

import java.util.List;
import java.util.stream.Stream;
import org.eclipse.compare.rangedifferencer.IRangeComparator;
import org.eclipse.compare.rangedifferencer.RangeDifferencer;

/**
 * What a fix does to one file.
 *
 * @param base the file's whole text for which it was written, and to which alone it applies
 * @param replacements from the top down
 */
public record FileEdit(SourceFile file, String base, List<Replacement> replacements) {
    /** The file's whole text after it. */
    public String result() {
        StringBuilder result = new StringBuilder(base);
        for (int index = replacements.size() - 1; index >= 0; index--) {
            Replacement each = replacements.get(index);
            result.replace(each.offset(), each.offset() + each.length(), each.text());
        }
        return result.toString();
    }

    /** In the {@link #result}, where a caret would be after typing it. */
    public int endOfLastChange() {
        Replacement last = replacements.get(replacements.size() - 1);
        int end = last.offset() + last.length() + result().length() - base.length();
        return end - (last.text().length() - last.text().stripTrailing().length());
    }

    /** As the user has changed it. Only the lines that differ are replaced, so breakpoints on the others stay. */
    public FileEdit withResult(String result) {
        if (result.equals(result())) {
            return this;
        }
        Lines before = new Lines(base);
        Lines after = new Lines(result);
        return new FileEdit(
                file,
                base,
                Stream.of(RangeDifferencer.findDifferences(new ByLine(before), new ByLine(after)))
                        .map(hunk -> new Replacement(
                                before.start(hunk.leftStart()),
                                before.between(hunk.leftStart(), hunk.leftEnd()).length(),
                                after.between(hunk.rightStart(), hunk.rightEnd())))
                        .toList());
    }

    private record ByLine(Lines lines) implements IRangeComparator {
        @Override
        public int getRangeCount() {
            return lines.count();
        }

        @Override
        public boolean rangesEqual(int line, IRangeComparator other, int otherLine) {
            return lines.between(line, line + 1).equals(((ByLine) other).lines.between(otherLine, otherLine + 1));
        }

        @Override
        public boolean skipRangeComparison(int length, int maxLength, IRangeComparator other) {
            return false;
        }
    }
}
