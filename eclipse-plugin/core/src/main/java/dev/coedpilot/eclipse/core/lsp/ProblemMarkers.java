package dev.coedpilot.eclipse.core.lsp;

import dev.coedpilot.eclipse.core.model.Problem;
import dev.coedpilot.protocol.ProblemsParams;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.core.filebuffers.FileBuffers;
import org.eclipse.core.filebuffers.ITextFileBuffer;
import org.eclipse.core.filebuffers.LocationKind;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/** Reads the errors that builders have marked. */
final class ProblemMarkers {
    /** The server reads each file that it hears of, and a broken build path marks them all. */
    private static final int MAX_FILES = 200;

    private ProblemMarkers() {}

    static Stream<IFile> filesWithErrors() {
        return errors(ResourcesPlugin.getWorkspace().getRoot())
                .map(IMarker::getResource)
                .filter(IFile.class::isInstance)
                .map(IFile.class::cast)
                .distinct();
    }

    /** A marker's line is one of the saved text. */
    static Stream<ProblemsParams> of(Stream<IFile> files) {
        return files.limit(MAX_FILES)
                .flatMap(file -> Stream.ofNullable(file.getLocation())
                        .map(location -> params(
                                location.toPath(),
                                errors(file).map(ProblemMarkers::problem).toList())));
    }

    static boolean isSaved(IFile file) {
        ITextFileBuffer buffer =
                FileBuffers.getTextFileBufferManager().getTextFileBuffer(file.getFullPath(), LocationKind.IFILE);
        return buffer == null || !buffer.isDirty();
    }

    static ProblemsParams params(Path file, List<Problem> errors) {
        return new ProblemsParams(
                Uris.of(file),
                errors.stream()
                        .filter(error -> error.line() >= 0)
                        .map(error -> new Diagnostic(
                                new Range(new Position(error.line(), 0), new Position(error.line() + 1, 0)),
                                error.message()))
                        .toList());
    }

    private static Problem problem(IMarker marker) {
        return new Problem(marker.getAttribute(IMarker.LINE_NUMBER, 0) - 1, marker.getAttribute(IMarker.MESSAGE, ""));
    }

    private static Stream<IMarker> errors(IResource resource) {
        try {
            return Stream.of(resource.findMarkers(IMarker.PROBLEM, true, IResource.DEPTH_INFINITE))
                    .filter(marker -> marker.getAttribute(IMarker.SEVERITY, -1) == IMarker.SEVERITY_ERROR);
        } catch (CoreException deleted) {
            return Stream.empty();
        }
    }
}
