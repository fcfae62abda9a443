package dev.coedpilot.eclipse.core.lsp;

/**
 * Who makes a change.
 *
 * @param kind as in {@code coedpilot/origin}
 * @param number tells one refactoring from the next
 */
public record Origin(String kind, long number) {
    public static final Origin USER = new Origin("user", 0);
    public static final Origin CLEAN_UP = new Origin("cleanUp", 0);
    public static final Origin RELOAD = new Origin("reload", 0);

    public static Origin refactoring(long number) {
        return new Origin("refactoring", number);
    }

    boolean isEdit() {
        return !equals(CLEAN_UP) && !equals(RELOAD);
    }
}
