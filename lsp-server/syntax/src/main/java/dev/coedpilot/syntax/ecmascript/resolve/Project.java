package dev.coedpilot.syntax.ecmascript.resolve;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;

import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Language;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.ecmascript.modules.ModulePaths;
import dev.coedpilot.syntax.ecmascript.scopes.Builtins;
import dev.coedpilot.syntax.ecmascript.scopes.FileIndex;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** The parts of the resolver, which call each other, and what they remember about one codebase. */
final class Project {
    private static final int DEEPEST = 100;
    private static final int MOST_STEPS = 30_000;

    final Codebase codebase;
    final Language language;
    final ModulePaths paths;
    final Builtins builtins;
    final Names names = new Names(this);
    final Exports exports = new Exports(this);
    final WrittenTypes types = new WrittenTypes(this);
    final Members members = new Members(this);
    final Inference inference = new Inference(this);
    final Narrowing narrowing = new Narrowing(this);
    final Invocations invocations = new Invocations(this);
    final Expectations expectations = new Expectations(this, /* takesHints= */ true);
    final Expectations demands = new Expectations(this, /* takesHints= */ false);
    final Assignability assignability = new Assignability(this);
    final Readings readings = new Readings(this);

    private final Map<Node, FileIndex> indexes = new HashMap<>();
    private int depth;
    private int steps;

    Project(Codebase codebase, Language language) {
        this.codebase = codebase;
        this.language = language;
        paths = new ModulePaths(codebase, language);
        builtins = new Builtins(language);
    }

    /** A file must pass through here before any of its nodes is asked about. */
    FileIndex index(SourceFile file) {
        return indexes.computeIfAbsent(file.root(), unused -> new FileIndex(file));
    }

    FileIndex indexOf(Node node) {
        Node root = node;
        while (exists(parent(root))) {
            root = parent(root);
        }
        FileIndex index = indexes.get(root);
        return index != null ? index : index(builtins.file());
    }

    boolean isBuiltIn(Node node) {
        return indexOf(node).file().equals(builtins.file());
    }

    /** Gives up on a question that goes in circles or grows without bounds. */
    <T> T bounded(T fallback, Supplier<T> work) {
        steps = depth == 0 ? 0 : steps + 1;
        if (depth >= DEEPEST || steps > MOST_STEPS) {
            return fallback;
        }
        depth++;
        try {
            return work.get();
        } finally {
            depth--;
        }
    }

    /** The same, once for each key. */
    <K, T> T remembered(Map<K, T> known, K key, T fallback, Supplier<T> work) {
        T result = known.get(key);
        if (result != null) {
            return result;
        }
        known.put(key, fallback);
        try {
            result = bounded(fallback, work);
            return result;
        } finally {
            if (result == null) {
                known.remove(key);
            } else {
                known.put(key, result);
            }
        }
    }
}
