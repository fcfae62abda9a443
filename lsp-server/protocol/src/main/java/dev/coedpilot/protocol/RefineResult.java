package dev.coedpilot.protocol;

import java.util.List;

/**
 * What a review comment calls for.
 *
 * @param category {@code explicit}, {@code reversion} or {@code general}
 * @param intention what the reviewer was understood to want
 * @param options best first; none if the code is better left alone
 * @param message why there are none, or what else the user should know; empty if nothing
 */
public record RefineResult(String category, String intention, List<Fix> options, String message) {}
