package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.text.RawText;
import dev.coedpilot.engine.workspace.ProjectFolder;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.jspecify.annotations.Nullable;

/** The open documents, as of the last message read. Other threads may read them. */
final class Documents {
    private final Roots roots;
    private final Map<String, Document> openByPath = new ConcurrentHashMap<>();

    /** Kept, as the file system's answer can change while a document is open. */
    private final Map<String, String> pathsByUri = new ConcurrentHashMap<>();

    Documents(Roots roots) {
        this.roots = roots;
    }

    Document open(String uri, int version, String content) {
        Document document = new Document(uri, Roots.pathOf(uri), version, new RawText(content));
        pathsByUri.put(uri, document.path());
        openByPath.put(document.path(), document);
        return document;
    }

    /** Empty if the document is not open. */
    Optional<Document> change(String uri, @Nullable Integer version, List<TextDocumentContentChangeEvent> changes) {
        return Optional.ofNullable(openByPath.computeIfPresent(pathOf(uri), (path, old) -> {
            RawText raw = old.raw();
            for (TextDocumentContentChangeEvent change : changes) {
                raw = Positions.apply(raw, change.getRange(), change.getText());
            }
            return new Document(old.uri(), path, version, raw);
        }));
    }

    /** Returns the document's path. */
    String close(String uri) {
        String path = pathOf(uri);
        pathsByUri.remove(uri);
        openByPath.remove(path);
        return path;
    }

    String pathOf(String uri) {
        return Objects.requireNonNullElseGet(pathsByUri.get(uri), () -> Roots.pathOf(uri));
    }

    String uriOf(String path) {
        return findOpen(path).map(Document::uri).orElseGet(() -> roots.uriOf(path));
    }

    Optional<Document> findOpen(String path) {
        return Optional.ofNullable(openByPath.get(path));
    }

    /** The open document, or else the workspace's file as it is on disk now. */
    Optional<Document> find(String path) {
        return findOpen(path)
                .or(() -> roots.fileInside(path)
                        .flatMap(ProjectFolder::read)
                        .map(file -> new Document(roots.uriOf(path), path, null, file.raw())));
    }

    /** The open documents by path, unaffected by later messages. */
    Map<String, Document> openNow() {
        return Map.copyOf(openByPath);
    }
}
