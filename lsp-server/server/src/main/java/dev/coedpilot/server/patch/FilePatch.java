package dev.coedpilot.server.patch;

import dev.coedpilot.engine.text.FileContent;

/**
 * One file's bytes as they are, and as the suggestions would leave them.
 *
 * @param suggestions how many went into it
 */
public record FilePatch(String path, FileContent before, FileContent after, int suggestions) {}
