package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The files as they are now, each read and compared only once. Make one for each job. */
final class View {
    private final Documents documents;
    private final Map<String, Optional<Document>> byPath = new HashMap<>();
    private final Map<String, IdentityHashMap<Text, Diff>> diffs = new HashMap<>();

    /** Some lines of a document. */
    record Lines(Document document, LineRange range) {
        Place place() {
            return new Place(document.path(), range);
        }
    }

    View(Documents documents) {
        this.documents = documents;
    }

    /** With this document for its path, in case the file is open under several URIs. */
    View through(Document document) {
        byPath.put(document.path(), Optional.of(document));
        return this;
    }

    /** Empty once its lines have changed. */
    Optional<Lines> find(Anchor anchor) {
        return document(anchor.path())
                .flatMap(now -> diffs.computeIfAbsent(anchor.path(), path -> new IdentityHashMap<>())
                        .computeIfAbsent(anchor.text(), then -> Diff.between(then, now.text()))
                        .follow(anchor.place().range())
                        .map(range -> new Lines(now, range)));
    }

    /** Empty once its lines or those of its cause have changed, or one of its fixes is in. */
    Optional<Lines> find(Flag flag) {
        return find(flag.anchor())
                .filter(lines ->
                        flag.cause().map(cause -> find(cause).isPresent()).orElse(true))
                .filter(lines -> flag.remedies().stream().noneMatch(remedy -> remedy.isAppliedIn(this)));
    }

    Optional<Document> document(String path) {
        return byPath.computeIfAbsent(path, documents::find);
    }

    /** What an option for the anchor's lines does to their document, if they are still there. */
    Optional<Rewriting> rewriting(Anchor anchor, Option option) {
        return find(anchor).map(lines -> {
            Stream<Replacement> imports = option.imports().stream()
                    .filter(added -> !lines.document().text().lines().containsAll(added.lines()))
                    .flatMap(added -> find(new Anchor(new Place(anchor.path(), added.range()), anchor.text()))
                            .map(now -> new Replacement(now.range(), added.lines()))
                            .stream());
            return new Rewriting(
                    lines.document(),
                    Stream.concat(Stream.of(new Replacement(lines.range(), option.lines())), imports)
                            .toList());
        });
    }
}
