/** What the UI uses of the language server's client. No type of LSP4J shows here. */
@NullMarked
package dev.coedpilot.eclipse.core;

import org.jspecify.annotations.NullMarked;
