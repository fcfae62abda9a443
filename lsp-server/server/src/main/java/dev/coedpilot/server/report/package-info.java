/** The output formats of the command line. Lines count from 1 here, and a range includes both ends. */
@NullMarked
package dev.coedpilot.server.report;

import org.jspecify.annotations.NullMarked;
