package dev.coedpilot.eclipse.core.model;

import java.util.List;
import java.util.stream.Stream;

/**
 * One option for a place.
 *
 * @param own for the place's file, which it may leave as it is
 * @param others for each other file that it changes
 */
public record Fix(Preview preview, double confidence, FileEdit own, List<FileEdit> others) {
    /** Those that change something. */
    public List<FileEdit> edits() {
        return Stream.concat(Stream.of(own), others.stream())
                .filter(edit -> !edit.replacements().isEmpty())
                .toList();
    }

    /** With the user's own new text for the place's file. */
    public Fix withResult(String result) {
        return new Fix(preview, confidence, own.withResult(result), others);
    }
}
