package dev.coedpilot.engine.index;

import dev.coedpilot.engine.index.NameIndex.Occurrences;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The names and the segment vectors of every file. An update reads only the files that changed. */
public final class ProjectIndex {
    private final NameIndex names = new NameIndex();
    private final Map<String, Segments> segments = new HashMap<>();
    private final Embeddings embeddings;
    /** Null after an update that was cancelled. */
    private @Nullable Snapshot indexed;

    public ProjectIndex(Embeddings embeddings) {
        this.embeddings = embeddings;
    }

    /** A cancelled update keeps what it has done, so that steady typing cannot starve the first one. */
    public void update(Snapshot snapshot, Cancellation cancellation) {
        if (snapshot.equals(indexed)) {
            return;
        }
        indexed = null;
        names.update(snapshot, cancellation);
        segments.keySet().retainAll(snapshot.files().keySet());
        snapshot.files().forEach((path, text) -> {
            Segments known = segments.get(path);
            if (known == null || !known.text().equals(text)) {
                cancellation.check();
                segments.put(path, new Segments(text, embeddings));
            }
        });
        indexed = snapshot;
    }

    /** Looks each term up once, so it is good only until the next update. */
    public Function<Term, Occurrences> lookUp(Cancellation cancellation) {
        Map<Term, Occurrences> known = new HashMap<>();
        return term -> known.computeIfAbsent(term, unknown -> {
            cancellation.check();
            return names.find(unknown);
        });
    }

    public boolean holds(String path, Term term) {
        return names.holds(path, term);
    }

    /** As of the last update. */
    public Optional<Text> text(String path) {
        return Optional.ofNullable(segments.get(path)).map(Segments::text);
    }

    public Map<String, Segments> segments() {
        return Collections.unmodifiableMap(segments);
    }

    public Embeddings embeddings() {
        return embeddings;
    }
}
