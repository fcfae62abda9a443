package dev.coedpilot.engine.review;

import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import java.util.List;

/** One way of doing what a comment asks. */
public record RevisionOption(Replacement replacement, double confidence) {
    public Text appliedTo(Text code) {
        return code.replace(replacement.range(), replacement.lines());
    }

    /** The runs of lines that it really changes, from the top down. */
    public List<Replacement> parts(Text code) {
        Text revised = appliedTo(code);
        return Diff.between(code, revised).hunks().stream()
                .map(hunk -> new Replacement(hunk.before(), revised.lines(hunk.after())))
                .toList();
    }
}
