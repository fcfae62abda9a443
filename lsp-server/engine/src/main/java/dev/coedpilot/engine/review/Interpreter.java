package dev.coedpilot.engine.review;

import dev.coedpilot.engine.text.Cancellation;
import java.util.OptionalDouble;

/** Reads the comments that hold no suggestion block. */
public interface Interpreter {
    /** The confidence that a comment asks to take a change back; empty if it does not. */
    OptionalDouble asksToRevert(ReviewRequest request, LastChange change, Cancellation cancellation);

    /** For a general comment. */
    Revision revise(ReviewRequest request, Cancellation cancellation);
}
