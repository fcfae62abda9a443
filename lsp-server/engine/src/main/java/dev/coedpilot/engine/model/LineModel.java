package dev.coedpilot.engine.model;

import java.util.List;

/** Tells which lines of a window need a change. */
@FunctionalInterface
public interface LineModel {
    /** One entry for each line of the window. */
    List<LineOdds> label(Prompt prompt, Window window);
}
