package dev.coedpilot.engine.follow;

import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.text.Place;
import java.util.List;

/**
 * A place that a rule ties to an edit.
 *
 * @param kind names the rule in benchmarks
 * @param chance how often such a place was changed in real commits
 * @param reason a sentence without a full stop, which states only what can be checked in the text
 * @param options best first; none if the rule has no text, and the model is to write one
 */
public record FollowUp(Place place, String kind, double chance, String reason, Edit cause, List<Option> options) {
    public FollowUp {
        options = List.copyOf(options);
    }
}
