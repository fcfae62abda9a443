package dev.coedpilot.engine.review.llm;

import dev.coedpilot.engine.review.Intention;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;

/**
 * A comment that was carried out.
 *
 * @param lines those of the code that it was on
 */
public record Example(String comment, String intention, Text code, LineRange lines, Text revised) {
    private static final int LINES_AROUND = 3;
    private static final int MAX_CHARACTERS = 4000;

    /** Of the code it keeps only the change and a few lines around that. */
    public static Example of(String comment, Text before, Text after) {
        Replacement change = Replacement.between(before, after);
        LineRange changed = change.range();
        LineRange kept = before.clamp(changed.start() - LINES_AROUND, changed.end() + LINES_AROUND);
        Text code = new Text(before.lines(kept));
        LineRange lines = changed.movedBy(-kept.start());
        return new Example(
                comment,
                Intention.of(before, after).inFull(),
                code,
                lines.isEmpty() ? code.clamp(lines.start() - 1, Math.max(lines.start(), 1)) : lines,
                code.replace(lines, change.lines()));
    }

    /** With an intention in other words. */
    public Example meaning(String other) {
        return new Example(comment, other, code, lines, revised);
    }

    /** A longer one would crowd out the task. */
    public boolean fitsAPrompt() {
        return (comment + code.content() + revised.content()).length() <= MAX_CHARACTERS;
    }
}
