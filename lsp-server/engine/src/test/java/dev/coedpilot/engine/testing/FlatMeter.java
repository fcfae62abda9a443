package dev.coedpilot.engine.testing;

import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.model.InputMeter;
import dev.coedpilot.engine.model.Prompt;
import dev.coedpilot.engine.model.Window;
import java.util.List;

/** Every line and every prior costs ten tokens. */
public record FlatMeter(int maxPriors) implements InputMeter {
    @Override
    public List<Change> priorsThatFit(List<Change> priors) {
        return priors.stream().limit(maxPriors).toList();
    }

    @Override
    public int tokens(Prompt prompt) {
        return 10 * prompt.priors().size();
    }

    @Override
    public int tokens(Window window) {
        return 10 * window.lines().size();
    }
}
