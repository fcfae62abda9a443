/** Measures the review stage on comments whose revisions are known. */
@NullMarked
package dev.coedpilot.bench.review;

import org.jspecify.annotations.NullMarked;
