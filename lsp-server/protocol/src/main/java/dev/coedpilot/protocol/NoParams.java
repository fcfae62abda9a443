package dev.coedpilot.protocol;

/** An empty object. */
public record NoParams() {}
