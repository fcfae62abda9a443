package dev.coedpilot.bench;

import dev.coedpilot.engine.locate.Place;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.List;

/**
 * A commit as a job to redo: the project before it, and its hunks in the order of their paths and lines.
 *
 * @param message its first line
 */
record Commit(String id, String message, Snapshot before, List<Target> targets) {
    /** One hunk, with its place in the project before the commit. */
    record Target(Place place, List<String> lines) {}
}
