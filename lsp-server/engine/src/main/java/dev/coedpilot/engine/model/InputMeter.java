package dev.coedpilot.engine.model;

import java.util.List;

/** Measures input in the model's own tokens, the unit of its limits and of the budget. */
public interface InputMeter {
    /** Of priors in order of importance, those that one prompt has room for. */
    List<Change> priorsThatFit(List<Change> priors);

    int tokens(Prompt prompt);

    int tokens(Window window);

    /** @throws dev.coedpilot.engine.workspace.BadInputException if the model cannot rewrite so much at once */
    default void requireRoomFor(Change place) {}
}
