package dev.coedpilot.engine.follow.siblings;

import dev.coedpilot.engine.syntax.Span;

/**
 * A member's stem in a text, in any spelling.
 *
 * @param member its place in the family
 * @param word the whole name of which the stem is a part
 * @param affixes that name with a star for the stem, as in {@code get*}
 */
record Mention(int member, Span stem, Span word, String affixes) {}
