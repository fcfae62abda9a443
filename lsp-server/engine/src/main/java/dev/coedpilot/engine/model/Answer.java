package dev.coedpilot.engine.model;

import java.util.List;

/** Lines that the model wrote to their end; none for a deletion. */
public record Answer(List<String> lines, double probability) {
    public Answer {
        lines = List.copyOf(lines);
    }
}
