package dev.coedpilot.engine.review;

import dev.coedpilot.engine.fix.ChangeSet;
import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;

/** One way of doing what a comment asks. */
public record RevisionOption(Replacement replacement, double confidence) {
    public Text appliedTo(Text code) {
        return code.replace(replacement.range(), replacement.lines());
    }

    /** Only the runs of lines that it really changes, so that the fixes of several comments can share a function. */
    public ChangeSet fix(ReviewRequest request) {
        Text revised = appliedTo(request.code());
        return ChangeSet.of(
                request.path(),
                request.code(),
                Diff.between(request.code(), revised).hunks().stream()
                        .map(hunk -> new Replacement(hunk.before(), revised.lines(hunk.after())))
                        .toList());
    }
}
