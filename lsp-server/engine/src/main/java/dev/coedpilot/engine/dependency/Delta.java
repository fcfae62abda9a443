package dev.coedpilot.engine.dependency;

import dev.coedpilot.engine.model.Change;

/** What an edit took out and put in, to tell which edits repeat each other and which lines are still as before. */
public record Delta(Fingerprint before, Fingerprint removed, Fingerprint added) {
    private static final double ALIKE = 0.5;

    public static Delta of(Change change) {
        Fingerprint before = Fingerprint.of(String.join(" ", change.before()));
        Fingerprint after = Fingerprint.of(String.join(" ", change.after()));
        return new Delta(before, before.without(after), after.without(before));
    }

    public boolean repeats(Delta other) {
        int size = removed.size() + added.size();
        int otherSize = other.removed.size() + other.added.size();
        int shared = removed.sharedWith(other.removed).size()
                + added.sharedWith(other.added).size();
        return 2 * shared >= ALIKE * Math.max(size + otherSize, 1);
    }
}
