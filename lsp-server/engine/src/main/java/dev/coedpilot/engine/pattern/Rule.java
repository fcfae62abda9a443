package dev.coedpilot.engine.pattern;

import dev.coedpilot.engine.index.Term;
import java.util.List;

/** One way to generalise an edit. Rules are values, so edits that teach the same one support each other. */
interface Rule {
    Rewrite.Kind kind();

    /** Any one of these is on a line of every match. With none, the rule is tried only in the edited files. */
    List<Term> anchors();

    /** The name that a reason may quote; empty if there is none. */
    default String subject() {
        return "";
    }

    /** A quick test for a rule without anchors. */
    default boolean mayStartIn(String line) {
        return true;
    }

    List<Match> matches(Site site);
}
