package dev.coedpilot.eclipse.core.watch;

import static java.util.Objects.requireNonNullElse;

import dev.coedpilot.eclipse.core.lsp.Origin;
import dev.coedpilot.eclipse.core.lsp.Session;
import dev.coedpilot.eclipse.core.model.Replacement;
import dev.coedpilot.eclipse.core.model.SourceFile;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.eclipse.core.filebuffers.FileBuffers;
import org.eclipse.core.filebuffers.IFileBuffer;
import org.eclipse.core.filebuffers.IFileBufferListener;
import org.eclipse.core.filebuffers.ITextFileBuffer;
import org.eclipse.core.filebuffers.ITextFileBufferManager;
import org.eclipse.core.runtime.IPath;
import org.eclipse.jface.text.DocumentEvent;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IDocumentListener;

/** Follows every text buffer: those of all editors, and those that a refactoring loads for a moment. */
public final class BufferWatcher implements IFileBufferListener, AutoCloseable {
    /** The server reads no longer file, so copying one would only cost memory. */
    private static final int MAX_LENGTH = 2 << 20;

    private final ITextFileBufferManager manager = FileBuffers.getTextFileBufferManager();
    private final Map<IFileBuffer, DocumentWatcher> watchers = new ConcurrentHashMap<>();
    private final OriginDetector origins = new OriginDetector();
    private final Session session;

    public BufferWatcher(Session session) {
        this.session = session;
        manager.addFileBufferListener(this);
        Stream.of(manager.getFileBuffers(), manager.getFileStoreFileBuffers())
                .flatMap(Stream::of)
                .forEach(this::bufferCreated);
    }

    @Override
    public void bufferCreated(IFileBuffer created) {
        if (created instanceof ITextFileBuffer buffer && buffer.getDocument().getLength() <= MAX_LENGTH) {
            SourceFile.of(buffer).ifPresent(file -> {
                DocumentWatcher watcher = new DocumentWatcher(buffer, buffer.getDocument());
                if (watchers.putIfAbsent(buffer, watcher) == null) {
                    session.opened(buffer, file, watcher.document.get());
                    watcher.document.addDocumentListener(watcher);
                }
            });
        }
    }

    @Override
    public void bufferDisposed(IFileBuffer buffer) {
        DocumentWatcher watcher = watchers.remove(buffer);
        if (watcher != null) {
            watcher.document.removeDocumentListener(watcher);
            session.closed(watcher.buffer);
        }
    }

    @Override
    public void dirtyStateChanged(IFileBuffer buffer, boolean isDirty) {
        if (!isDirty) {
            watcherOf(buffer)
                    .filter(watcher -> !watcher.isChanging)
                    .ifPresent(watcher -> session.saved(watcher.buffer));
        }
    }

    @Override
    public void bufferContentAboutToBeReplaced(IFileBuffer buffer) {
        watcherOf(buffer).ifPresent(watcher -> watcher.isReloading = true);
    }

    @Override
    public void bufferContentReplaced(IFileBuffer buffer) {
        watcherOf(buffer).ifPresent(watcher -> {
            watcher.isReloading = false;
            session.saved(watcher.buffer);
        });
    }

    @Override
    public void stateChangeFailed(IFileBuffer buffer) {
        watcherOf(buffer).ifPresent(watcher -> watcher.isReloading = false);
    }

    @Override
    public void stateChanging(IFileBuffer buffer) {}

    @Override
    public void stateValidationChanged(IFileBuffer buffer, boolean isValidated) {}

    /** An editor then loads the file under its new name, and disposes this buffer. */
    @Override
    public void underlyingFileMoved(IFileBuffer buffer, IPath path) {}

    @Override
    public void underlyingFileDeleted(IFileBuffer buffer) {}

    private Optional<DocumentWatcher> watcherOf(IFileBuffer buffer) {
        return Optional.ofNullable(watchers.get(buffer));
    }

    @Override
    public void close() {
        manager.removeFileBufferListener(this);
        List.copyOf(watchers.keySet()).forEach(this::bufferDisposed);
        origins.close();
    }

    private final class DocumentWatcher implements IDocumentListener {
        private final ITextFileBuffer buffer;
        private final IDocument document;
        private volatile boolean isReloading;

        /** An undo back to the saved text makes the buffer clean before this listener hears of the change. */
        private volatile boolean isChanging;

        DocumentWatcher(ITextFileBuffer buffer, IDocument document) {
            this.buffer = buffer;
            this.document = document;
        }

        @Override
        public void documentAboutToBeChanged(DocumentEvent event) {
            isChanging = true;
        }

        @Override
        public void documentChanged(DocumentEvent event) {
            session.changed(
                    buffer,
                    new Replacement(event.getOffset(), event.getLength(), requireNonNullElse(event.getText(), "")),
                    isReloading ? Origin.RELOAD : origins.now());
            isChanging = false;
            if (!buffer.isDirty()) {
                session.saved(buffer);
            }
        }
    }
}
