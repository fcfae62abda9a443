package dev.coedpilot.engine.coordinate;

/** A compiler error that starts on a line. */
public record Problem(int line, String message) {}
