package dev.coedpilot.engine.review;

import dev.coedpilot.engine.text.Cancellation;

/** Tells the three sorts of comment apart, the plainest first, and revises the code in each one's way. */
public record Reviewer(Interpreter interpreter) {
    public static final int MAX_OPTIONS = 3;

    public Revision revise(ReviewRequest request, Cancellation cancellation) {
        if (!request.comment().suggestions().isEmpty()) {
            return ExplicitSuggestions.apply(request);
        }
        return request.lastChange()
                .flatMap(change -> interpreter.asksToRevert(request, change, cancellation).stream()
                        .mapToObj(confidence -> Reversion.of(request, change, confidence))
                        .findFirst())
                .orElseGet(() -> interpreter.revise(request, cancellation));
    }
}
