package dev.coedpilot.server.session.project;

/** A compiler error that starts on a line. */
public record Problem(int line, String message) {}
