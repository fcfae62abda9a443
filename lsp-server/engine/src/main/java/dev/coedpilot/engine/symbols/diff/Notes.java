package dev.coedpilot.engine.symbols.diff;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

/** Sentences for the user about what could not be followed. */
public final class Notes {
    /** It is in the note of every step that failed. */
    public static final String FAULT = "an internal error";

    private final Set<String> sentences = new LinkedHashSet<>();

    public void add(String sentence) {
        sentences.add(sentence);
    }

    public List<String> all() {
        return List.copyOf(sentences);
    }

    /**
     * Runs a step whose failure must not cost the other changes their flags.
     *
     * @param path the file whose change it follows
     */
    public <T> Optional<T> attempt(String path, Supplier<Optional<T>> step) {
        try {
            return step.get();
        } catch (CancellationException e) {
            throw e;
        } catch (RuntimeException | StackOverflowError e) {
            StackTraceElement[] frames = e.getStackTrace();
            add("A change in " + path + " is not followed, because of " + FAULT + ": " + e
                    + (frames.length == 0 ? "" : " at " + frames[0]));
            return Optional.empty();
        }
    }

    /** The same for a step that has no result. */
    public void run(String path, Runnable step) {
        attempt(path, () -> {
            step.run();
            return Optional.empty();
        });
    }
}
