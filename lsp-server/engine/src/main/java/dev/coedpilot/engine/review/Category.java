package dev.coedpilot.engine.review;

import java.util.Locale;

/** The three sorts of review comment. */
public enum Category {
    /** It holds the new code in a suggestion block. */
    EXPLICIT,
    /** It asks to take back the change under review. */
    REVERSION,
    GENERAL;

    /** As users and programs see it. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
