package dev.coedpilot.engine.generate;

import dev.coedpilot.engine.pattern.Rewrites.Draft;
import java.util.List;
import java.util.Optional;

/**
 * A text for a place, before the gate has seen it.
 *
 * @param share its weight among the place's texts, in which a sound draft counts for more than the model gives it
 * @param draft empty if the model wrote it
 */
public record Candidate(List<String> lines, double share, Optional<Draft> draft) {
    public boolean isRulesText() {
        return draft.filter(Draft::isSound).isPresent();
    }
}
