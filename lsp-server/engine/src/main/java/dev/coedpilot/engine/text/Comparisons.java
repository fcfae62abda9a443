package dev.coedpilot.engine.text;

/** Counts the work of one diff, and ends it once it is cancelled. */
final class Comparisons {
    private static final int BETWEEN_CHECKS = 1024;

    private final Cancellation cancellation;
    private long total;

    Comparisons(Cancellation cancellation) {
        this.cancellation = cancellation;
    }

    boolean areEqual(String one, String other) {
        count();
        return one.hashCode() == other.hashCode() && one.equals(other);
    }

    void count() {
        if (++total % BETWEEN_CHECKS == 0) {
            cancellation.check();
        }
    }

    long total() {
        return total;
    }
}
