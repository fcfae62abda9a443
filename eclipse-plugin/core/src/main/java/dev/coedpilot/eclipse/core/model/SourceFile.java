package dev.coedpilot.eclipse.core.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.core.filebuffers.FileBuffers;
import org.eclipse.core.filebuffers.ITextFileBuffer;
import org.eclipse.core.filebuffers.ITextFileBufferManager;
import org.eclipse.core.filebuffers.LocationKind;
import org.eclipse.core.filesystem.EFS;
import org.eclipse.core.filesystem.IFileStore;
import org.eclipse.core.filesystem.URIUtil;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.jface.text.IDocument;

/**
 * A file on this machine.
 *
 * @param resource empty if it is outside the workspace
 */
public record SourceFile(Path path, Optional<IFile> resource) {
    /** Of nested projects that all hold the file, the innermost has it. */
    public static SourceFile at(Path path) {
        return new SourceFile(
                path,
                Stream.of(ResourcesPlugin.getWorkspace().getRoot().findFilesForLocationURI(path.toUri()))
                        .filter(file -> file.getProject().isOpen())
                        .min(Comparator.comparingInt(file -> file.getFullPath().segmentCount())));
    }

    /** Empty if the buffer's file is not on this machine. */
    public static Optional<SourceFile> of(ITextFileBuffer buffer) {
        return Optional.ofNullable(buffer.getFileStore())
                .map(store -> URIUtil.toPath(store.toURI()))
                .map(location -> new SourceFile(
                        location.toPath(),
                        Optional.ofNullable(buffer.getLocation())
                                .filter(inWorkspace -> inWorkspace.segmentCount() > 1)
                                .map(ResourcesPlugin.getWorkspace().getRoot()::getFile)
                                .filter(file -> location.equals(file.getLocation()))));
    }

    public static Optional<SourceFile> of(IDocument document) {
        return Optional.ofNullable(FileBuffers.getTextFileBufferManager().getTextFileBuffer(document))
                .flatMap(SourceFile::of);
    }

    public String name() {
        return path.getFileName().toString();
    }

    /** As the user knows it: from its project on, if it has one. */
    public String folder() {
        return resource.map(
                        file -> file.getParent().getFullPath().makeRelative().toString())
                .orElseGet(() -> String.valueOf(path.getParent()));
    }

    public IFileStore store() {
        return EFS.getLocalFileSystem().fromLocalFile(path.toFile());
    }

    /** Empty unless it is loaded, as it is while an editor shows it. */
    public Optional<ITextFileBuffer> buffer() {
        ITextFileBufferManager buffers = FileBuffers.getTextFileBufferManager();
        return resource.isPresent()
                ? Optional.ofNullable(buffers.getTextFileBuffer(resource.get().getFullPath(), LocationKind.IFILE))
                : Optional.ofNullable(buffers.getFileStoreTextFileBuffer(store()));
    }

    /** Has the workspace notice a change on disk, unless the file is loaded. */
    public void refresh(IProgressMonitor monitor) throws CoreException {
        if (resource.isPresent() && buffer().isEmpty() && !resource.get().isSynchronized(IResource.DEPTH_ZERO)) {
            resource.get().refreshLocal(IResource.DEPTH_ZERO, monitor.slice(0));
        }
    }

    /** The text on disk, as an editor would show it. */
    public String read() throws IOException, CoreException {
        String text = new String(Files.readAllBytes(path), charset());
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    public Charset charset() throws CoreException {
        return resource.isPresent()
                ? Charset.forName(resource.get().getCharset())
                : buffer().map(ITextFileBuffer::getEncoding)
                        .map(Charset::forName)
                        .orElse(UTF_8);
    }
}
