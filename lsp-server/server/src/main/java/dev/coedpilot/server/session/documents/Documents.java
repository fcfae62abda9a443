package dev.coedpilot.server.session.documents;

import dev.coedpilot.engine.text.FileContent;
import dev.coedpilot.engine.text.Splice;
import dev.coedpilot.engine.workspace.FileName;
import dev.coedpilot.engine.workspace.ProjectFolder;
import dev.coedpilot.engine.workspace.SourceFilter;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The open documents, as of the last message read. Through links, one file can be open under several URIs with a text
 * for each; its path then stands for the one that was touched last.
 */
public final class Documents {
    private final Roots roots;
    private final Columns columns;

    /** Last touched last. */
    private final Map<String, Document> openByUri = new LinkedHashMap<>();

    /** The URIs of documents that are open in the client, but one of whose messages was lost. */
    private final Set<String> lost = new HashSet<>();

    public Documents(Roots roots, Columns columns) {
        this.roots = roots;
        this.columns = columns;
    }

    public synchronized Document open(String uri, @Nullable Integer version, String content) {
        lost.remove(uri);
        return touch(Document.open(uri, Roots.pathOf(uri), version, content, columns));
    }

    /** Empty if the document is not open. One that is lost is found again by a change that holds its whole text. */
    public synchronized Optional<Document> change(String uri, @Nullable Integer version, List<Splice> changes) {
        if (lost.contains(uri) && changes.stream().anyMatch(Splice::isWhole)) {
            open(uri, version, "");
        }
        return openAs(uri).map(old -> {
            String content = old.content();
            for (Splice change : changes) {
                content = columns.apply(content, change);
            }
            return touch(Document.open(uri, old.path(), version, content, columns));
        });
    }

    /** Its text is unknown from now on, so neither it nor its file on disk is found. */
    public synchronized void lose(String uri) {
        openByUri.remove(uri);
        lost.add(uri);
    }

    /** Its path. */
    public synchronized String close(String uri) {
        String path = pathOf(uri);
        openByUri.remove(uri);
        lost.remove(uri);
        return path;
    }

    /** The open documents by path, unaffected by later messages. */
    public synchronized Map<String, Document> openNow() {
        return openByUri.values().stream()
                .collect(Collectors.toMap(Document::path, document -> document, (earlier, later) -> later));
    }

    public synchronized Optional<Document> findOpen(String path) {
        return openByUri.values().stream()
                .filter(document -> document.path().equals(path))
                .reduce((earlier, later) -> later);
    }

    /** The open document, or else the workspace's file as it is on disk now. */
    public Optional<Document> find(String path) {
        return findOpen(path)
                .or(() -> roots.fileInside(path)
                        .filter(file -> SourceFilter.admitsName(FileName.of(path)) && !isLost(path))
                        .flatMap(this::read)
                        .map(file -> Document.onDisk(roots.uriOf(path), path, file, columns)));
    }

    /** The same for a URI from the client, whose own text wins if it is open. */
    public Optional<Document> findByUri(String uri) {
        return openAs(uri).or(() -> find(Roots.pathOf(uri)));
    }

    /** The same for a request that cannot do without it. */
    public Document require(String uri) {
        return findByUri(uri)
                .orElseThrow(
                        () -> new UnknownDocumentException("neither open nor a text file of the workspace: " + uri));
    }

    public String pathOf(String uri) {
        return openAs(uri).map(Document::path).orElseGet(() -> Roots.pathOf(uri));
    }

    public String uriOf(String path) {
        return findOpen(path).map(Document::uri).orElseGet(() -> roots.uriOf(path));
    }

    public synchronized Optional<Document> openAs(String uri) {
        return Optional.ofNullable(openByUri.get(uri));
    }

    Optional<FileContent> read(Path file) {
        return ProjectFolder.read(file, roots.charsetOf(file));
    }

    private synchronized boolean isLost(String path) {
        return lost.stream().map(Roots::pathOf).anyMatch(path::equals);
    }

    private Document touch(Document document) {
        openByUri.remove(document.uri());
        openByUri.put(document.uri(), document);
        return document;
    }
}
