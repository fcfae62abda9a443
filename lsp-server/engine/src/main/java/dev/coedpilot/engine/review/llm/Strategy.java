package dev.coedpilot.engine.review.llm;

/** How the LLM is prompted for a general comment's code. */
public enum Strategy {
    /** The code, the line and the intention. */
    SIMPLE,
    /** The same, after the stored examples that are most like it. */
    RETRIEVED,
    /** The same, after examples that the LLM makes up first. */
    GENERATED,
    /** The comment in place of an intention, which saves a call. */
    DIRECT
}
