package dev.coedpilot.engine.model;

import java.util.List;

/**
 * What the model reads ahead of any window. A back end keeps its work on this for as long as it stays the same.
 *
 * @param description empty if there is none
 */
public record Prompt(String description, List<Change> priors) {
    public Prompt {
        priors = List.copyOf(priors);
    }
}
