package dev.coedpilot.engine.workspace;

import dev.coedpilot.engine.text.Text;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A snapshot's files, in the order of their paths. Long paths compare slowly, so it finds them by hash. */
final class SortedFiles extends AbstractMap<String, Text> {
    private final Map<String, Text> byPath;
    private final String sharedFolder;

    /** It is quick for files that are nearly in order. */
    SortedFiles(Map<String, Text> files) {
        List<Map.Entry<String, Text>> sorted = new ArrayList<>(files.entrySet());
        sorted.sort(Map.Entry.comparingByKey());
        Map<String, Text> ordered = new LinkedHashMap<>(2 * sorted.size());
        sorted.forEach(file -> ordered.put(file.getKey(), file.getValue()));
        byPath = Collections.unmodifiableMap(ordered);
        sharedFolder = sorted.isEmpty()
                ? ""
                : sharedFolder(
                        sorted.get(0).getKey(), sorted.get(sorted.size() - 1).getKey());
    }

    private static String sharedFolder(String first, String last) {
        return FileName.folder(first.substring(0, Arrays.mismatch(first.toCharArray(), (last + "/").toCharArray())));
    }

    String sharedFolder() {
        return sharedFolder;
    }

    @Override
    public @Nullable Text get(Object path) {
        return byPath.get(path);
    }

    @Override
    public boolean containsKey(Object path) {
        return byPath.containsKey(path);
    }

    @Override
    public Set<Map.Entry<String, Text>> entrySet() {
        return byPath.entrySet();
    }

    /** That of {@code AbstractMap} would not promise streams its order. */
    @Override
    public Set<String> keySet() {
        return byPath.keySet();
    }

    @Override
    public Collection<Text> values() {
        return byPath.values();
    }
}
