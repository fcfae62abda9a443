package dev.coedpilot.protocol;

/** @param kind who makes the changes that follow: {@code user}, {@code refactoring}, {@code cleanUp} or {@code reload} */
public record OriginParams(String kind) {}
