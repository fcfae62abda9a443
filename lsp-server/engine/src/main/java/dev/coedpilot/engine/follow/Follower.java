package dev.coedpilot.engine.follow;

import java.util.List;

/** One family of rules. It keeps nothing from one prediction to the next. */
public interface Follower {
    /** In any order. They may overlap, and need not mind the scope or the lines that are closed to change. */
    List<FollowUp> find(FollowInput input);

    /**
     * Whether the chance of one of its places holds beside the ranker's. In code the ranker finds most of a rule's right places too, so those
     * that only the rule has are far less often right than its own figures say.
     */
    default boolean mayFlag(FollowUp followUp) {
        return false;
    }
}
