package dev.coedpilot.bench.client;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The server's word that it has finished something.
 *
 * @param work {@code start}, {@code round} or {@code request}
 * @param stages the milliseconds of each
 * @param time the {@link System#nanoTime} at which it came
 */
public record Trace(String work, Map<String, Double> stages, long time) {
    private static final Pattern STAGE = Pattern.compile("(\\w+) ([\\d.]+) ms");

    static Trace parse(String message, long time) {
        Map<String, Double> stages = new LinkedHashMap<>();
        STAGE.matcher(message).results().forEach(stage -> stages.put(stage.group(1), Double.valueOf(stage.group(2))));
        return new Trace(message.substring(0, message.indexOf(':')), stages, time);
    }
}
