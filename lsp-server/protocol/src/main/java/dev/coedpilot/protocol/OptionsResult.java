package dev.coedpilot.protocol;

import java.util.List;

/** Best first. */
public record OptionsResult(List<EditOption> options) {}
