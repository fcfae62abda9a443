package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.text.Encoding;
import dev.coedpilot.engine.text.RawText;
import dev.coedpilot.engine.workspace.ProjectFolder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.jspecify.annotations.Nullable;

/**
 * The open documents, as of the last message read. Through links, one file can be open under several URIs with a text
 * for each; its path then stands for the one that was touched last.
 */
final class Documents {
    private final Roots roots;

    /** Last touched last. */
    private final Map<String, Document> openByUri = new LinkedHashMap<>();

    Documents(Roots roots) {
        this.roots = roots;
    }

    synchronized Document open(String uri, int version, String content) {
        return touch(new Document(uri, Roots.pathOf(uri), version, new RawText(content), false));
    }

    /** Empty if the document is not open. */
    synchronized Optional<Document> change(
            String uri, @Nullable Integer version, List<TextDocumentContentChangeEvent> changes) {
        return Optional.ofNullable(openByUri.get(uri)).map(old -> {
            RawText raw = old.raw();
            for (TextDocumentContentChangeEvent change : changes) {
                raw = Positions.apply(raw, change.getRange(), change.getText());
            }
            return touch(new Document(uri, old.path(), version, raw, false));
        });
    }

    synchronized Optional<Document> close(String uri) {
        return Optional.ofNullable(openByUri.remove(uri));
    }

    /** The open documents by path, unaffected by later messages. */
    synchronized Map<String, Document> openNow() {
        return openByUri.values().stream()
                .collect(Collectors.toMap(Document::path, document -> document, (earlier, later) -> later));
    }

    synchronized Optional<Document> findOpen(String path) {
        return openByUri.values().stream()
                .filter(document -> document.path().equals(path))
                .reduce((earlier, later) -> later);
    }

    /** The open document, or else the workspace's file as it is on disk now. */
    Optional<Document> find(String path) {
        return findOpen(path)
                .or(() -> roots.fileInside(path)
                        .flatMap(ProjectFolder::read)
                        .map(file -> new Document(
                                roots.uriOf(path), path, null, file.raw(), file.encoding() == Encoding.LATIN_1)));
    }

    /** The same for a URI from the client, whose own text wins if it is open. */
    Optional<Document> findByUri(String uri) {
        return openAs(uri).or(() -> find(Roots.pathOf(uri)));
    }

    String pathOf(String uri) {
        return openAs(uri).map(Document::path).orElseGet(() -> Roots.pathOf(uri));
    }

    String uriOfUnopened(String path) {
        return roots.uriOf(path);
    }

    private synchronized Optional<Document> openAs(String uri) {
        return Optional.ofNullable(openByUri.get(uri));
    }

    private Document touch(Document document) {
        openByUri.remove(document.uri());
        openByUri.put(document.uri(), document);
        return document;
    }
}
