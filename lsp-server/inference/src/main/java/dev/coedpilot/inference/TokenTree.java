package dev.coedpilot.inference;

/** Continuations of one input, grown a level at a time. Each comes with the log-probabilities of its next token. */
interface TokenTree {
    /** For the input itself, which is the only node of the first level. */
    float[] root();

    /** Whether a level of this many nodes can still be added. */
    boolean hasRoomFor(int nodes);

    /** Adds a level: node {@code i} is {@code tokens[i]} after node {@code parents[i]} of the level before. */
    float[][] grow(int[] parents, int[] tokens);
}
