package dev.coedpilot.engine.model;

/** Asks what should stand at a place in a window. */
public record Question(Prompt prompt, Window window, Change place) {}
