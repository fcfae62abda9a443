package dev.coedpilot.server.service;

import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How long a client waits for its job.
 *
 * @param isForWholeJob otherwise the time starts anew whenever the job advances
 */
record Patience(Duration time, boolean isForWholeJob) {
    static final Patience USUAL = new Patience(Duration.ofMinutes(1), false);

    private static final Pattern WAIT = Pattern.compile("(?i)\\bwait=(\\d{1,9})\\b");

    /** @param preferences the values of {@code Prefer}, as in RFC 7240 */
    static Patience of(List<String> preferences) {
        Matcher wait = WAIT.matcher(String.join(",", preferences));
        return wait.find()
                ? new Patience(Duration.ofSeconds(Math.max(Integer.parseInt(wait.group(1)), 1)), true)
                : USUAL;
    }
}
