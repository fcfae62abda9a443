package dev.coedpilot.protocol;

import org.jspecify.annotations.Nullable;

/** The {@code data} of a diagnostic, with the values of its {@link EditLocation}. */
public record DiagnosticData(
        String id,
        String kind,
        double confidence,
        String certainty,
        @Nullable String changeId) {

    /** Of a guess. */
    public DiagnosticData(String id, String kind, double confidence) {
        this(id, kind, confidence, "guessed", null);
    }
}
