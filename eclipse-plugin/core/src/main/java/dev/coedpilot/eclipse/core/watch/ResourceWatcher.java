package dev.coedpilot.eclipse.core.watch;

import dev.coedpilot.eclipse.core.lsp.Relocations;
import dev.coedpilot.eclipse.core.lsp.Session;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IMarkerDelta;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IResourceChangeEvent;
import org.eclipse.core.resources.IResourceChangeListener;
import org.eclipse.core.resources.IResourceDelta;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.IPath;

/** Passes on changes to projects, to files on disk and to the compilers' markers. */
public final class ResourceWatcher implements AutoCloseable {
    /** The server looks at the whole disk in each round, so a few paths are enough to start one. */
    private static final int MAX_REPORTED_FILES = 100;

    private static final int LAYOUT_CHANGES = IResourceDelta.OPEN
            | IResourceDelta.DERIVED_CHANGED
            | IResourceDelta.LOCAL_CHANGED
            | IResourceDelta.DESCRIPTION
            | IResourceDelta.ENCODING
            | IResourceDelta.REPLACED;

    private final IResourceChangeListener listener = this::changed;
    private final RelocationDetector relocations = new RelocationDetector();
    private final Session session;

    public ResourceWatcher(Session session) {
        this.session = session;
        ResourcesPlugin.getWorkspace().addResourceChangeListener(listener, IResourceChangeEvent.POST_CHANGE);
    }

    private void changed(IResourceChangeEvent event) {
        Relocations relocated = relocations.in(event.getDelta());
        if (!relocated.isEmpty()) {
            session.relocated(relocated);
        }
        if (!session.isRunning()) {
            return;
        }
        List<Path> changed = new ArrayList<>();
        visit(event.getDelta(), changed);
        if (!changed.isEmpty()) {
            session.filesChanged(changed);
        }
        Set<IFile> marked = Stream.of(event.findMarkerDeltas(IMarker.PROBLEM, true))
                // That leaves out CoEdPilot's own.
                .filter(marker -> marker.getAttribute(IMarker.SEVERITY, -1) != IMarker.SEVERITY_INFO)
                .map(IMarkerDelta::getResource)
                .filter(IFile.class::isInstance)
                .map(IFile.class::cast)
                .collect(Collectors.toSet());
        if (!marked.isEmpty()) {
            session.markersChanged(marked);
        }
    }

    private void visit(IResourceDelta delta, List<Path> changed) {
        IResource resource = delta.getResource();
        boolean cameOrWent = delta.getKind() != IResourceDelta.CHANGED;
        if (cameOrWent || (delta.getFlags() & LAYOUT_CHANGES) != 0) {
            session.layoutChanged();
        }
        if (resource.isDerived()) {
            return;
        }
        if (resource.getType() == IResource.FILE
                && (cameOrWent || (delta.getFlags() & IResourceDelta.CONTENT) != 0)
                && changed.size() < MAX_REPORTED_FILES) {
            Optional.ofNullable(resource.getLocation()).map(IPath::toPath).ifPresent(changed::add);
        }
        for (IResourceDelta child : delta.getAffectedChildren()) {
            visit(child, changed);
        }
    }

    @Override
    public void close() {
        ResourcesPlugin.getWorkspace().removeResourceChangeListener(listener);
        relocations.close();
    }
}
