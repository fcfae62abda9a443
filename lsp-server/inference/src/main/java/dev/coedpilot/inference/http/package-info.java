/** The only code that opens a connection. It follows no redirect, so a secret goes nowhere else. */
@NullMarked
package dev.coedpilot.inference.http;

import org.jspecify.annotations.NullMarked;
