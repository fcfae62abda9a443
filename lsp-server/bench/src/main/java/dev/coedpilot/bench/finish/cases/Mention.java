package dev.coedpilot.bench.finish.cases;

import dev.coedpilot.bench.finish.check.Line;
import dev.coedpilot.engine.text.Place;
import java.util.Optional;

/**
 * A place where the edited declaration's old name stands as a word.
 *
 * @param extent the lines of the call that it names, or else its own
 */
public record Mention(Line line, int column, Place extent, Meaning meaning, Role role) {
    /** What the compiler takes it for. */
    public enum Meaning {
        /** The declaration, or one that must have its name. */
        SAME,
        OTHER,
        UNRESOLVED,
        /** A word of a comment or string. */
        TEXT
    }

    public enum Role {
        DECLARATION,
        IMPORT,
        CALL,
        VALUE
    }

    public boolean is(Meaning wanted) {
        return meaning == wanted;
    }

    /** Empty if its line is gone. */
    Optional<Mention> through(Lineage lineage) {
        return lineage.follow(line)
                .map(now -> new Mention(
                        now,
                        column,
                        new Place(
                                now.path(),
                                extent.range()
                                        .movedBy(Math.max(
                                                now.index() - line.index(),
                                                -extent.range().start()))),
                        meaning,
                        role));
    }
}
