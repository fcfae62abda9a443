package dev.coedpilot.engine.symbols;

import dev.coedpilot.engine.fix.ChangeSet;
import dev.coedpilot.engine.text.Place;
import java.util.List;
import java.util.Optional;

/**
 * Lines that a change has surely broken. Places with a fix never collide, but an unresolved one may share their lines.
 *
 * @param changeKeys those of the changes that broke it, the one of its reason first
 * @param fix for all of those changes; empty if no text is safe
 * @param offers what the user may choose instead, which is never written unasked
 */
public record KnownPlace(Place place, List<String> changeKeys, String reason, Optional<Fix> fix, List<Offer> offers) {
    /**
     * @param lines the place's new ones; the same as the old at a use that waits for its import
     * @param changes those as its first replacement, and then what they need, such as an import
     */
    public record Fix(List<String> lines, ChangeSet changes) {}

    public record Offer(String title, ChangeSet changes) {}

    public String changeKey() {
        return changeKeys.get(0);
    }
}
