/** What carries a fix to the disk or to an editor: its replacements and imports, in any number of files. */
@NullMarked
package dev.coedpilot.engine.fix;

import org.jspecify.annotations.NullMarked;
