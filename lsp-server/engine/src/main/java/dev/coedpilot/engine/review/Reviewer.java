package dev.coedpilot.engine.review;

import dev.coedpilot.engine.text.Cancellation;

/** Tells the three sorts of comment apart, the plainest first, and revises the code in each one's way. */
public record Reviewer(Interpreter interpreter) {
    public static final int MAX_OPTIONS = 3;

    public Revision revise(Remark remark, Cancellation cancellation) {
        if (!remark.comment().suggestions().isEmpty()) {
            return ExplicitSuggestions.apply(remark);
        }
        return remark.lastChange()
                .flatMap(change -> interpreter.asksToRevert(remark, change, cancellation).stream()
                        .mapToObj(confidence -> Reversion.of(remark, change, confidence))
                        .findFirst())
                .orElseGet(() -> interpreter.revise(remark, cancellation));
    }
}
