package dev.coedpilot.engine.review.rules;

import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Replacement;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A change that a comment might be asking for.
 *
 * @param mention the words of the comment that it rests on, if it rests on some
 * @param fit how well those suit the place, on the rule's own scale
 */
record Guess(Rule rule, Replacement replacement, Optional<Mention> mention, double fit) {
    enum Rule {
        ORDER,
        DELETE_LINES,
        UNWRAP_BLOCK,
        DELETE_PART,
        DELETE_OPERAND,
        UNQUALIFY,
        ADD_MODIFIER,
        DROP_MODIFIER,
        NARROW_ACCESS,
        IDIOM,
        INLINE,
        SWAP,
        REPLACE_NAMED,
        REPLACE_ALIKE,
        REPLACE_LINES,
        RENAME,
        INSERT,
        MODEL;

        /** Whether it guesses only where the comment has words for its very kind of change. */
        boolean isSpecific() {
            return Set.of(ORDER, UNQUALIFY, ADD_MODIFIER, DROP_MODIFIER, NARROW_ACCESS, IDIOM, SWAP, REPLACE_NAMED)
                    .contains(this);
        }
    }

    static Guess of(Rule rule, LineRange range, List<String> lines) {
        return new Guess(rule, new Replacement(range, lines), Optional.empty(), 0);
    }

    /** A line with nothing left of it goes. */
    static Guess ofLine(Rule rule, int line, String text) {
        return of(rule, new LineRange(line, line + 1), text.isBlank() ? List.of() : List.of(text));
    }

    Guess from(Mention words, double suitability) {
        return new Guess(rule, replacement, Optional.of(words), suitability);
    }
}
