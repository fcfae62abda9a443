package dev.coedpilot.eclipse.core.model;

/** An error that the language's own tools report. */
public record Problem(int line, String message) {}
