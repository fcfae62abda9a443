package dev.coedpilot.eclipse.core;

import dev.coedpilot.eclipse.core.model.CommentFixes;
import dev.coedpilot.eclipse.core.model.LoadedComments;
import dev.coedpilot.eclipse.core.model.SourceFile;
import java.nio.file.Path;
import org.eclipse.core.runtime.IProgressMonitor;

/**
 * Has the server work on review comments. It waits and throws as {@link PredictionService} does, with an LLM for
 * minutes.
 */
public interface ReviewService {
    /** Flags the comments in a file of GitHub's JSON, in place of the earlier ones. */
    LoadedComments load(Path comments, IProgressMonitor monitor);

    /** It starts no server. */
    void clear(IProgressMonitor monitor);

    CommentFixes revise(SourceFile file, int firstLine, int lastLine, String comment, IProgressMonitor monitor);
}
