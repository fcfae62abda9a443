package dev.coedpilot.engine.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.review.Interpreter;
import dev.coedpilot.engine.review.Remark;
import dev.coedpilot.engine.review.Reviewer;
import dev.coedpilot.engine.review.Revision;
import dev.coedpilot.engine.review.UnifiedHunk;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Code under review in one string. Each line starts with two marks: {@code #} if the comment is on it, and then
 * {@code -} if the fix removes it or {@code +} if the fix adds it.
 */
public record ReviewCase(Remark remark, Text expected) {
    public static ReviewCase of(String comment, String marked) {
        List<String> rows = marked.lines()
                .map(row -> row.length() < 2 ? (row + "  ").substring(0, 2) : row)
                .toList();
        List<String> old = rows.stream().filter(row -> row.charAt(1) != '+').toList();
        List<Integer> commented = IntStream.range(0, old.size())
                .filter(line -> old.get(line).startsWith("#"))
                .boxed()
                .toList();
        return new ReviewCase(
                Remark.of(
                        "Code.java",
                        unmarked(old),
                        comment,
                        commented.stream().findFirst().map(first -> new LineRange(first, first + commented.size()))),
                unmarked(rows.stream().filter(row -> row.charAt(1) != '-').toList()));
    }

    private static Text unmarked(List<String> rows) {
        return new Text(rows.stream().map(row -> row.substring(2)).toList());
    }

    public ReviewCase in(String path) {
        return new ReviewCase(Remark.of(path, remark.code(), remark.comment().text(), remark.lines()), expected);
    }

    public ReviewCase after(String hunk) {
        return new ReviewCase(remark.after(UnifiedHunk.parse(hunk).change(remark.code(), remark.lines())), expected);
    }

    public Revision check(Interpreter interpreter) {
        Revision revision = new Reviewer(interpreter).revise(remark, Cancellation.NEVER);
        assertThat(revision.appliedTo(remark.code()).content())
                .as(revision.toString())
                .isEqualTo(expected.content());
        return revision;
    }
}
