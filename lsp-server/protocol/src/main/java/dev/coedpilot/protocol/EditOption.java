package dev.coedpilot.protocol;

/** Text to put in place of the range, with the file's own line ends. */
public record EditOption(String newText, double confidence) {}
