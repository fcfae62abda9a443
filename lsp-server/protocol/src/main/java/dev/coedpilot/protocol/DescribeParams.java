package dev.coedpilot.protocol;

/** @param text what the user is doing; empty to clear it */
public record DescribeParams(String text) {}
