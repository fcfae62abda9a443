package dev.coedpilot.eclipse.core;

import dev.coedpilot.eclipse.core.model.Fix;
import dev.coedpilot.eclipse.core.model.Location;
import dev.coedpilot.eclipse.core.model.PriorEdit;
import dev.coedpilot.eclipse.core.model.SourceFile;
import java.util.List;
import org.eclipse.core.runtime.IProgressMonitor;

/**
 * What can be asked of the server. Each method waits for its answer, so call it from a job. It throws {@link Refusal}
 * if there is none, and {@code OperationCanceledException} if the monitor says so.
 */
public interface PredictionService {
    /** How many locations a prediction lists. */
    int LISTED = 10;

    /** Lists the likeliest locations, flagged or not. The description holds until the next, or a reset. */
    void predict(String description, IProgressMonitor monitor);

    /** Best first. */
    List<Fix> fixes(Location location, IProgressMonitor monitor);

    /** The same for any lines. */
    List<Fix> fixes(SourceFile file, int firstLine, int lastLine, IProgressMonitor monitor);

    void dismiss(Location location, IProgressMonitor monitor);

    /** Latest first. It starts no server. */
    List<PriorEdit> edits(IProgressMonitor monitor);

    void forget(PriorEdit edit, IProgressMonitor monitor);

    /** Forgets every prior edit, the description and the listed locations. */
    void reset(IProgressMonitor monitor);
}
