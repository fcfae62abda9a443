package dev.coedpilot.syntax.ecmascript.modules;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.NONE;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.bare;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.part;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.unquoted;

import dev.coedpilot.engine.syntax.Language;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The JSON files of a project. They are read as JavaScript, as a {@code tsconfig.json} may hold comments. */
final class Manifests {
    private final Snapshot snapshot;
    private final Language language;
    private final Map<String, Node> parsed = new HashMap<>();

    Manifests(Snapshot snapshot, Language language) {
        this.snapshot = snapshot;
        this.language = language;
    }

    Node read(String path) {
        return parsed.computeIfAbsent(
                path,
                unused -> snapshot.find(path)
                        .map(text -> bare(part(part(language.parse("manifest.js", "(" + text.content() + ")"), 0), 0)))
                        .orElse(NONE));
    }

    /** The path of the closest file of one of these names, in a file's folder or above. */
    Optional<String> above(String path, String... names) {
        for (int slash = path.length(); slash >= 0; ) {
            slash = path.lastIndexOf('/', slash - 1);
            for (String name : names) {
                String candidate = path.substring(0, slash + 1) + name;
                if (snapshot.find(candidate).isPresent()) {
                    return Optional.of(candidate);
                }
            }
        }
        return Optional.empty();
    }

    static Map<String, Node> entries(Node object) {
        Map<String, Node> entries = new LinkedHashMap<>();
        object.parts().stream()
                .filter(each -> each.is("pair"))
                .forEach(pair -> entries.put(nameOf(pair).text(), child(pair, "value")));
        return entries;
    }

    static Node get(Node object, String key) {
        return entries(object).getOrDefault(key, NONE);
    }

    /** A string, or all of those in a list or under conditions. */
    static List<String> strings(Node value) {
        return value.subtree().stream()
                .filter(node -> node.is("string") && !node.field().equals("key"))
                .map(node -> unquoted(node).text())
                .toList();
    }

    /** What a map whose keys may hold a star makes of a name. The closest key comes first. */
    static List<String> mapped(Node object, String name) {
        Map<String, Node> entries = entries(object);
        List<String> targets = new ArrayList<>(strings(entries.getOrDefault(name, NONE)));
        entries.keySet().stream()
                .filter(key -> key.contains("*"))
                .sorted(Comparator.comparingInt(key -> -key.indexOf('*')))
                .forEach(key -> {
                    int star = key.indexOf('*');
                    int end = name.length() - (key.length() - star - 1);
                    if (end >= star
                            && name.startsWith(key.substring(0, star))
                            && name.endsWith(key.substring(star + 1))) {
                        strings(entries.getOrDefault(key, NONE))
                                .forEach(target -> targets.add(target.replace("*", name.substring(star, end))));
                    }
                });
        return targets;
    }
}
