package dev.coedpilot.engine.predict;

import java.time.Duration;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/** Adds up where the time goes. For use by one thread at a time. */
public final class Stopwatch {
    private final Map<Stage, Duration> spent = new EnumMap<>(Stage.class);

    public enum Stage {
        KEYSTROKES,
        DISK,
        HISTORY,
        KNOWN,
        INDEX,
        CLUES,
        /** Finding rewrites, ranking the files and picking the seeds.  */
        SEARCH,
        SCREEN,
        LOCATE,
        RANK,
        GENERATE;

        /** As clients see it in traces. */
        public String label() {
            return this == SEARCH ? "survey" : name().toLowerCase(Locale.ROOT);
        }
    }

    public <T> T time(Stage stage, Supplier<T> work) {
        long start = System.nanoTime();
        try {
            return work.get();
        } finally {
            spent.merge(stage, Duration.ofNanos(System.nanoTime() - start), Duration::plus);
        }
    }

    public void run(Stage stage, Runnable work) {
        time(stage, () -> {
            work.run();
            return stage;
        });
    }

    /** The times since the last call, in the order of the stages. */
    public Map<Stage, Duration> take() {
        Map<Stage, Duration> taken = new EnumMap<>(spent);
        spent.clear();
        return taken;
    }
}
