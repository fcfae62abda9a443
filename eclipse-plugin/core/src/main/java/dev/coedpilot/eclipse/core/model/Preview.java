package dev.coedpilot.eclipse.core.model;

/** @param diff the lines that go and come, each after {@code -} or {@code +}, and those between them after a space */
public record Preview(String title, String diff) {}
