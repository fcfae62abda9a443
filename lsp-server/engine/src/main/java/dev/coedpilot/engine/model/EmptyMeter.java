package dev.coedpilot.engine.model;

import java.util.List;

/** The meter of no model: a prompt has room for nothing, and nothing costs a token. */
final class EmptyMeter implements InputMeter {

    @Override
    public List<Change> priorsThatFit(List<Change> priors) {
        return List.of();
    }

    @Override
    public int tokens(Prompt prompt) {
        return 0;
    }

    @Override
    public int tokens(Window window) {
        return 0;
    }
}
