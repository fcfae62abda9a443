package dev.coedpilot.engine.review.rules;

import dev.coedpilot.engine.review.LastChange;
import java.util.OptionalDouble;
import java.util.regex.Pattern;

/** The ways in which reviewers ask for a change to be taken back, in so many words or by doubting it. */
final class ReversionPhrases {
    /** Neither is fitted, as there is no data with both the change under review and its fate. */
    private static final double ASKED = 0.9;

    private static final double IMPLIED = 0.6;

    private static final String CHANGE = "(?:chang|modif|renam|reformat|touch|switch|mov)";
    private static final String WITHIN = "[^.?!\n]{0,50}";
    private static final Pattern ASKS = words(
            "(?<!\\b(?:this|that|it|they|which) )(?:revert|undo\\b|roll (?:\\w+ )?back|rollback th|restore (?:th|it))"
                    + "|(?:change|put|switch|set|bring|add|move|go)\\w* (?:\\S+ ){0,3}back\\b"
                    + "|(?:leave|keep)\\b" + WITHIN
                    + "(?:as (?:it )?(?:is|was)|as before|alone|th(?:at|e) way|unchanged|untouched)"
                    + "|(?:keep|prefer|use) the (?:old|original|previous|former)"
                    + "|(?:don.?t|do not|shouldn.t|should not|no need to|no reason to) (?:be )?" + CHANGE);
    private static final Pattern DOUBTS = words(
            "(?:why|reason for|purpose of)\\b(?! not| don)" + WITHIN + "\\b" + CHANGE
                    + "|(?:unrelated|unnecessary|unneeded|unintended|unintentional|accidental|spurious|irrelevant|unwanted) (?:\\w+ )?(?:chang|modif|edit|diff)"
                    + "|(?:this|these|the) (?:\\w+ )?(?:chang|modif)\\w+" + WITHIN
                    + "(?:(?:not|n.t|no longer) (?:\\w+ ){0,2}(?:need|necess|relat|requir|intend|belong)|unrelated|unnecess|intentional|intended|accident|(?:needed|necessary|required) ?\\?)"
                    + "|by (?:accident|mistake)|separate (?:pr|commit|patch|pull)|not part of th|unrelated to th"
                    + "|(?:old|original|previous|former) (?:\\w+ ){1,2}(?:was|is|were) (?:better|correct|right|fine|ok)|was (?:better|correct|right|fine) before");
    private static final Pattern MISSES = words(
            "(?:why|reason|mean to|intend to)\\b" + WITHIN + "(?:remov|delet|drop|gone)"
                    + "|(?:don.?t|do not|shouldn.t|should not|can.?t|cannot) (?:be )?(?:remov|delet|drop)"
                    + "|still (?:need|want|us|requir|necess)|(?:keep|need) (?:this|these|it)\\b|what happened to|where did");
    private static final Pattern REGRETS =
            words("why\\b" + WITHIN + "\\badd(?:ed|ing)?\\b|(?:don.?t|do not|no need to) add (?:this|these|it)\\b");
    private static final Pattern DECLINES =
            words("(?:don.?t|do not|not|no need to|never) (?:revert|undo|restore|roll)");

    private ReversionPhrases() {}

    private static Pattern words(String pattern) {
        return Pattern.compile("\\b(?:" + pattern + ")", Pattern.CASE_INSENSITIVE);
    }

    static OptionalDouble confidence(String prose, LastChange.Kind kind) {
        // Words in code, such as a method called undo, ask for nothing.
        String words = prose.replaceAll("`[^`]*+`|\\w++\\(\\)", "x");
        if (DECLINES.matcher(words).find()) {
            return OptionalDouble.empty();
        }
        boolean implies = DOUBTS.matcher(words).find()
                || (kind == LastChange.Kind.ADDITION ? REGRETS : MISSES)
                        .matcher(words)
                        .find();
        return ASKS.matcher(words).find()
                ? OptionalDouble.of(ASKED)
                : implies ? OptionalDouble.of(IMPLIED) : OptionalDouble.empty();
    }
}
