package dev.coedpilot.eclipse.core;

import dev.coedpilot.eclipse.core.model.LineSpan;
import dev.coedpilot.eclipse.core.model.Location;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IResourceChangeEvent;
import org.eclipse.core.resources.IResourceChangeListener;
import org.eclipse.core.resources.IResourceDelta;
import org.eclipse.core.resources.IWorkspace;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.jobs.Job;

/** Keeps one marker for each flag. */
public final class Markers {
    private static final String PREFIX = "dev.coedpilot.eclipse.core.";
    private static final String ANY = PREFIX + "flag";
    private static final String LOCATION_ID = "locationId";

    private final Job job = Job.createSystem("Marking CoEdPilot's suggestions", (ICoreRunnable) this::update);
    private volatile List<Location> flags = List.of();

    /** An editor or the user can delete a marker whose flag stands. */
    private final IResourceChangeListener losses = event -> {
        if (!flags.isEmpty()
                && Stream.of(event.findMarkerDeltas(ANY, true))
                        .anyMatch(marker -> marker.getKind() == IResourceDelta.REMOVED)) {
            job.schedule();
        }
    };

    Markers() {
        ResourcesPlugin.getWorkspace().addResourceChangeListener(losses, IResourceChangeEvent.POST_CHANGE);
    }

    /** Empty for any other marker. */
    public static Optional<String> locationIdOf(IMarker marker) {
        return Optional.ofNullable(marker.getAttribute(LOCATION_ID, null));
    }

    void show(List<Location> locations) {
        List<Location> next = locations.stream().filter(Location::flagged).toList();
        if (!next.equals(flags)) {
            flags = next;
            job.schedule();
        }
    }

    void close() {
        ResourcesPlugin.getWorkspace().removeResourceChangeListener(losses);
        job.cancel();
    }

    private void update(IProgressMonitor monitor) throws CoreException {
        List<Location> wanted = flags;
        for (Location flag : wanted) {
            Optional<IFile> unknown = flag.file().resource().filter(file -> !file.exists());
            if (unknown.isPresent()) {
                unknown.get().refreshLocal(IResource.DEPTH_ZERO, null);
            }
        }
        // With no rule, as markers need none, it does not wait for a build.
        ResourcesPlugin.getWorkspace().run(own -> update(wanted), null, IWorkspace.AVOID_UPDATE, monitor);
    }

    /** It looks for the old ones in the whole workspace, since markers move with a file that is renamed. */
    private static void update(List<Location> wanted) throws CoreException {
        Map<String, Location> unmarked = new LinkedHashMap<>();
        wanted.forEach(flag -> unmarked.put(flag.id(), flag));
        for (IMarker marker :
                ResourcesPlugin.getWorkspace().getRoot().findMarkers(ANY, true, IResource.DEPTH_INFINITE)) {
            Optional<Location> flag = locationIdOf(marker)
                    .map(unmarked::get)
                    .filter(own -> own.file().resource().equals(Optional.of(marker.getResource())));
            if (flag.isEmpty()) {
                marker.delete();
            } else if (update(marker, flag.get())) {
                unmarked.remove(flag.get().id());
            }
        }
        for (Location flag : unmarked.values()) {
            Optional<IFile> file = flag.file().resource().filter(IFile::exists);
            if (file.isPresent()) {
                file.get().createMarker(PREFIX + flag.kind().label(), attributes(flag));
            }
        }
    }

    /** Tells whether the marker is still there: an editor deletes one whose text it has saved away. */
    private static boolean update(IMarker marker, Location flag) {
        try {
            if (!attributes(flag).equals(new HashMap<>(marker.getAttributes()))) {
                marker.setAttributes(attributes(flag));
            }
            return true;
        } catch (CoreException deleted) {
            return false;
        }
    }

    /** The plain text editor's hover reads a message as HTML, while all others would show any escapes. */
    private static String withoutTags(String message) {
        int open = message.indexOf('<');
        return 0 <= open && open < message.lastIndexOf('>')
                ? message.replace('<', '\u2039').replace('>', '\u203a')
                : message;
    }

    private static Map<String, Object> attributes(Location flag) {
        LineSpan span = flag.span();
        return Map.of(
                LOCATION_ID,
                flag.id(),
                IMarker.MESSAGE,
                flag.isComment() ? withoutTags(flag.message()) : flag.message(),
                IMarker.SEVERITY,
                IMarker.SEVERITY_INFO,
                IMarker.LINE_NUMBER,
                span.firstLine() + 1,
                IMarker.CHAR_START,
                span.offset(),
                IMarker.CHAR_END,
                span.offset() + span.length());
    }
}
