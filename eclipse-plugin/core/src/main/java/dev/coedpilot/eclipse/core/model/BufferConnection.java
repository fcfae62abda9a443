package dev.coedpilot.eclipse.core.model;

import org.eclipse.core.filebuffers.FileBuffers;
import org.eclipse.core.filebuffers.ITextFileBuffer;
import org.eclipse.core.filebuffers.ITextFileBufferManager;
import org.eclipse.core.filebuffers.LocationKind;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ILog;
import org.eclipse.core.runtime.IProgressMonitor;

/** Keeps a file's buffer loaded for a while. */
public final class BufferConnection implements AutoCloseable {
    private final ITextFileBufferManager buffers = FileBuffers.getTextFileBufferManager();
    private final SourceFile file;

    public BufferConnection(SourceFile file, IProgressMonitor monitor) {
        this.file = file;
        try {
            if (file.resource().isPresent()) {
                file.refresh(monitor);
                buffers.connect(file.resource().get().getFullPath(), LocationKind.IFILE, null);
            } else {
                buffers.connectFileStore(file.store(), null);
            }
        } catch (CoreException e) {
            throw new Refusal("Cannot read " + file.name() + ": " + e.getMessage(), e);
        }
    }

    public SourceFile file() {
        return file;
    }

    public ITextFileBuffer buffer() {
        return file.buffer().orElseThrow();
    }

    @Override
    public void close() {
        try {
            if (file.resource().isPresent()) {
                buffers.disconnect(file.resource().get().getFullPath(), LocationKind.IFILE, null);
            } else {
                buffers.disconnectFileStore(file.store(), null);
            }
        } catch (CoreException e) {
            ILog.of(BufferConnection.class).log(e.getStatus());
        }
    }
}
