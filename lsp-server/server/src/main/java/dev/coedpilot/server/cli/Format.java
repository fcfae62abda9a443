package dev.coedpilot.server.cli;

/** How a command prints its results. */
enum Format {
    TEXT,
    DIFF,
    JSON,
    SARIF
}
