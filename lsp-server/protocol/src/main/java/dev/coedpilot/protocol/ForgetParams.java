package dev.coedpilot.protocol;

/** @param id that of a {@link PriorEdit} */
public record ForgetParams(String id) {}
