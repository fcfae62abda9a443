package dev.coedpilot.engine.follow.siblings;

import dev.coedpilot.engine.history.Edit;
import java.util.Optional;

/**
 * One of a family.
 *
 * @param stem its name without what the whole family's names start or end with
 * @param type as it is written, or a function's parameters and results; empty if there is none
 * @param text its declaration or item
 * @param offset of its name in the family's file
 * @param addedBy empty for one that was there before
 */
record Member(String name, String stem, String type, String text, int offset, Optional<Edit> addedBy) {
    boolean isNew() {
        return addedBy.isPresent();
    }

    Member withStem(String other) {
        return new Member(name, other, type, text, offset, addedBy);
    }
}
