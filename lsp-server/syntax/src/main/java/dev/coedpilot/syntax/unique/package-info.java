/** Rust, C, C++, C# and Kotlin, in which only renames are followed, and only of names that have one meaning. */
@NullMarked
package dev.coedpilot.syntax.unique;

import org.jspecify.annotations.NullMarked;
