package dev.coedpilot.protocol;

/** @param id that of a location or its diagnostic */
public record DismissParams(String id) {}
