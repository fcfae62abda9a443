package dev.coedpilot.engine.model;

/** A window to label, with what the model reads ahead of it. */
public record Passage(Prompt prompt, Window window) {}
