/** The only code that opens a connection, through the user's proxy if any. It follows no redirect, so a secret goes nowhere else. */
@NullMarked
package dev.coedpilot.inference.http;

import org.jspecify.annotations.NullMarked;
