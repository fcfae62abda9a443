package dev.coedpilot.eclipse.core.watch;

import dev.coedpilot.eclipse.core.lsp.Relocations;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IResourceDelta;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.core.runtime.IPath;
import org.eclipse.ltk.core.refactoring.Change;
import org.eclipse.ltk.core.refactoring.CompositeChange;
import org.eclipse.ltk.core.refactoring.IUndoManager;
import org.eclipse.ltk.core.refactoring.RefactoringCore;
import org.eclipse.ltk.core.refactoring.UndoManagerAdapter;

/**
 * Tells the user's moves and deletions from those that a refresh finds. A refresh never reports a move, but its
 * deletions look like any other. So only those count that a refactoring makes, as the Delete command is one.
 */
final class RelocationDetector extends UndoManagerAdapter implements AutoCloseable {
    /** What a refactoring is changing, or has removed in a delta that is still to come. */
    private final Set<IResource> refactored = ConcurrentHashMap.newKeySet();

    RelocationDetector() {
        RefactoringCore.getUndoManager().addListener(this);
    }

    @Override
    public void aboutToPerformChange(IUndoManager manager, Change change) {
        if (change instanceof CompositeChange composite) {
            Stream.of(composite.getChildren()).forEach(child -> aboutToPerformChange(manager, child));
        }
        Optional.ofNullable(Adapters.adapt(change.getModifiedElement(), IResource.class))
                .filter(resource -> isFileOrFolder(resource) && resource.exists())
                .ifPresent(refactored::add);
    }

    @Override
    public void changePerformed(IUndoManager manager, Change change) {
        refactored.removeIf(IResource::exists);
    }

    Relocations in(IResourceDelta delta) {
        Relocations found = new Relocations(new LinkedHashMap<>(), new ArrayList<>());
        visit(delta, /* isInRefactored= */ false, found);
        refactored.removeIf(resource -> !resource.exists());
        return found;
    }

    private void visit(IResourceDelta delta, boolean isInRefactored, Relocations found) {
        IResource resource = delta.getResource();
        boolean isRefactored = isInRefactored || refactored.contains(resource);
        if (isMoved(delta)) {
            IResource target = resource.getWorkspace().getRoot().findMember(delta.getMovedToPath());
            // Renaming a project or a link need move no file, and builders move their output about.
            if (target != null
                    && isFileOrFolder(target)
                    && !target.isLinked()
                    && !target.isDerived(IResource.CHECK_ANCESTORS)) {
                pathOf(resource)
                        .ifPresent(from ->
                                pathOf(target).ifPresent(to -> found.moved().put(from, to)));
            }
        } else if (isRefactored && delta.getKind() == IResourceDelta.REMOVED && !holdsAMove(delta)) {
            pathOf(resource).filter(Files::notExists).ifPresent(found.deleted()::add);
        } else {
            boolean goesWithItsFiles = isRefactored && delta.getKind() == IResourceDelta.REMOVED;
            Stream.of(delta.getAffectedChildren()).forEach(child -> visit(child, goesWithItsFiles, found));
        }
    }

    private static boolean isMoved(IResourceDelta delta) {
        return (delta.getFlags() & IResourceDelta.MOVED_TO) != 0;
    }

    private static boolean holdsAMove(IResourceDelta delta) {
        return isMoved(delta) || Stream.of(delta.getAffectedChildren()).anyMatch(RelocationDetector::holdsAMove);
    }

    private static boolean isFileOrFolder(IResource resource) {
        return resource.getType() == IResource.FILE || resource.getType() == IResource.FOLDER;
    }

    private static Optional<Path> pathOf(IResource resource) {
        return Optional.ofNullable(resource.getLocation()).map(IPath::toPath);
    }

    @Override
    public void close() {
        RefactoringCore.getUndoManager().removeListener(this);
    }
}
