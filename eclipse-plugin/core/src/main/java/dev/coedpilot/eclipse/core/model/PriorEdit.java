package dev.coedpilot.eclipse.core.model;

/**
 * An edit that predictions follow up.
 *
 * @param places more than one for a refactoring, whose first is shown
 */
public record PriorEdit(String id, SourceFile file, int line, String before, String after, int places) {}
