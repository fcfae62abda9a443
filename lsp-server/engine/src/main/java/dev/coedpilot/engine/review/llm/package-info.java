/** Has an LLM read comments and write code, and repairs what it writes. */
@NullMarked
package dev.coedpilot.engine.review.llm;

import org.jspecify.annotations.NullMarked;
