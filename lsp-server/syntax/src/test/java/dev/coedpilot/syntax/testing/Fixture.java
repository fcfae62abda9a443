package dev.coedpilot.syntax.testing;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import dev.coedpilot.syntax.Languages;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** A project in one text, in which a line such as {@code --- src/a.py} starts each file. */
public final class Fixture {
    private static final String HEADER = "--- ";

    private Fixture() {}

    public static Map<String, String> files(String project) {
        Map<String, String> files = new LinkedHashMap<>();
        String path = null;
        for (String line : project.lines().toList()) {
            if (line.startsWith(HEADER)) {
                path = line.substring(HEADER.length());
                files.put(path, "");
            } else {
                files.merge(requireNonNull(path, "a fixture starts with a header"), line + "\n", String::concat);
            }
        }
        return files;
    }

    public static Snapshot snapshot(Map<String, String> files) {
        return new Snapshot(files.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, file -> Text.of(file.getValue()))));
    }

    public static Codebase codebase(String project) {
        return new Codebase(snapshot(files(project)), Languages.sources(), Cancellation.NEVER);
    }
}
