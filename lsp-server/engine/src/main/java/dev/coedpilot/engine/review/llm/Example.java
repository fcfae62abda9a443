package dev.coedpilot.engine.review.llm;

import dev.coedpilot.engine.review.Intention;
import dev.coedpilot.engine.secrets.Masks;
import dev.coedpilot.engine.secrets.Secrets;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import java.util.List;

/**
 * A comment that was carried out.
 *
 * @param lines those of the code that it was on
 */
public record Example(String comment, String intention, Text code, LineRange lines, Text revised) {
    private static final int LINES_AROUND = 3;
    private static final int MAX_CHARACTERS = 4000;

    /** For code from an unknown file. */
    public static Example of(String comment, Text before, Text after) {
        return of("", comment, before, after);
    }

    /** Of the code it keeps only the change and a few lines around that, and it has masks for all secrets. */
    public static Example of(String path, String comment, Text before, Text after) {
        Replacement change = Replacement.between(before, after);
        LineRange changed = change.range();
        LineRange kept = before.clamp(changed.start() - LINES_AROUND, changed.end() + LINES_AROUND);
        Masks masks = new Masks(secrets(path, comment, before, after));
        Text code = new Text(masks.hide(before.lines(kept)));
        LineRange lines = changed.movedBy(-kept.start());
        Text revised = code.replace(lines, masks.hide(change.lines()));
        return new Example(
                masks.hide(comment),
                Intention.of(code, revised).inFull(),
                code,
                lines.isEmpty() ? code.clamp(lines.start() - 1, Math.max(lines.start(), 1)) : lines,
                revised);
    }

    /** The same with an intention in other words. */
    public static Example meaning(String intention, String comment, Text before, Text after) {
        Example plain = of(comment, before, after);
        String blanked = secrets("", comment + "\n" + intention, before, after).blankedIn(intention);
        return new Example(plain.comment, blanked, plain.code, plain.lines, plain.revised);
    }

    private static Secrets secrets(String path, String prose, Text before, Text after) {
        return Secrets.of(
                List.of(Secrets.in(path, before.lines()), Secrets.in(path, after.lines()), Secrets.inProse(prose)));
    }

    /** A longer one would crowd out the task. */
    public boolean fitsAPrompt() {
        return (comment + code.content() + revised.content()).length() <= MAX_CHARACTERS;
    }
}
