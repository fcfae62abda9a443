package dev.coedpilot.server.cli;

/** How a command prints its results. */
enum Format {
    TEXT,
    DIFF,
    JSON,
    SARIF;

    /** Whether it hands fixes to a program as characters, where a diff has the files' own bytes. */
    boolean hasFixesAsText() {
        return this == JSON || this == SARIF;
    }
}
