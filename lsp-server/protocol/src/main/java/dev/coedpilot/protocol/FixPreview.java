package dev.coedpilot.protocol;

/** A {@link Fix} to read, without its edit. */
public record FixPreview(String title, String diff) {}
