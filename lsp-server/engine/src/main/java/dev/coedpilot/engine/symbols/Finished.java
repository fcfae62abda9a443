package dev.coedpilot.engine.symbols;

import dev.coedpilot.engine.fix.ChangeSet;
import java.util.SortedMap;

/**
 * The end of every change that rules can finish.
 *
 * @param changes from the texts of the input, at their paths there
 * @param newPaths the files that must then be renamed
 * @param found what there was to do at first
 * @param left what there is to do afterwards, with lines of the changed texts
 */
public record Finished(ChangeSet changes, SortedMap<String, String> newPaths, Findings found, Findings left) {}
