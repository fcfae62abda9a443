package dev.coedpilot.engine.workspace;

import dev.coedpilot.engine.text.Text;
import java.util.Map;
import java.util.Optional;

/** Every readable file of a project at one moment, by path. Paths have {@code /} between their parts. */
public record Snapshot(Map<String, Text> files) {
    public static final Snapshot EMPTY = new Snapshot(Map.of());

    public Snapshot {
        files = new SortedFiles(files);
    }

    public Optional<Text> find(String path) {
        return Optional.ofNullable(files.get(path));
    }

    /** A path without the folders that all files share, which tell where the project is rather than what a file is. */
    public String withinProject(String path) {
        String root = ((SortedFiles) files).sharedFolder();
        return path.startsWith(root) ? path.substring(root.length()) : path;
    }

    public Text text(String path) {
        return find(path).orElseThrow(() -> new IllegalArgumentException("not in the snapshot: " + path));
    }
}
