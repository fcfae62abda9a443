package dev.coedpilot.engine.model;

/** The probabilities that a line stays, gets new lines after it, or is replaced. They add up to 1. */
public record LineOdds(double keep, double insert, double replace) {}
