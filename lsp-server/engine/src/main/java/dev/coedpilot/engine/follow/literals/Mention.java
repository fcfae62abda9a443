package dev.coedpilot.engine.follow.literals;

import dev.coedpilot.engine.syntax.TextEdit;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * A line that still has what an edit changed.
 *
 * @param edits at columns of the line; none if there is no sure text
 * @param sureness the chance that they are wanted, if the line is changed at all
 */
record Mention(Line line, Kind kind, Set<Clue> clues, String reason, List<TextEdit> edits, double sureness) {
    /** Each with the log-odds that a mention without any clue is changed. */
    enum Kind {
        MESSAGE(0.5),
        KEY(1.2),
        VALUE(-0.3),
        VERSION(1.0),
        NAME(1.0);

        private final double logOdds;

        Kind(double logOdds) {
            this.logOdds = logOdds;
        }

        String label() {
            return "literal-" + name().toLowerCase(Locale.ROOT);
        }
    }

    double chance() {
        return 1
                / (1
                        + Math.exp(-kind.logOdds
                                - clues.stream().mapToDouble(Clue::logOdds).sum()));
    }
}
