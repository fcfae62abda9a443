package dev.coedpilot.protocol;

/** The {@code data} of a diagnostic, with the values of its {@link EditLocation}. */
public record DiagnosticData(String id, String kind, double confidence) {}
