package dev.coedpilot.eclipse.core.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IResourceProxy;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ILog;
import org.eclipse.core.runtime.IPath;
import org.eclipse.lsp4j.WorkspaceFolder;

/**
 * The workspace as the server is to see it.
 *
 * @param folders the open projects and their linked folders, less those that lie in another
 * @param derived what builders wrote, and Eclipse itself
 * @param charset the one that all open projects share, or else the workspace's
 */
record WorkspaceLayout(Set<Path> folders, Set<Path> derived, Charset charset) {
    /** The server reads these only at the top of a folder, so a project that has one stays a folder of its own. */
    private static final List<String> TOP_FILES = List.of(".git", ".coedpilot.json");

    /** An import writes them, and unless git ignores them they would pass for the user's uncommitted edits. */
    private static final Set<String> METADATA = Set.of(".project", ".classpath", ".settings", ".factorypath");

    static WorkspaceLayout now() {
        Set<Path> folders = new TreeSet<>();
        Set<Path> derived = new TreeSet<>();
        Set<Charset> charsets = new HashSet<>();
        for (IProject project : ResourcesPlugin.getWorkspace().getRoot().getProjects()) {
            try {
                if (project.isOpen()) {
                    project.accept(resource -> note(resource, folders, derived), IResource.NONE);
                    charsets.add(charsetOf(project.getDefaultCharset()));
                }
            } catch (CoreException closedMeanwhile) {
                ILog.of(WorkspaceLayout.class)
                        .info("CoEdPilot skips the project " + project.getName(), closedMeanwhile);
            }
        }
        // A generated project of its own is one that the user works in.
        derived.removeAll(folders);
        Set<Path> all = Set.copyOf(folders);
        folders.removeIf(folder -> all.stream().anyMatch(outer -> !outer.equals(folder) && folder.startsWith(outer))
                && TOP_FILES.stream().map(folder::resolve).noneMatch(Files::exists));
        Charset charset = charsets.size() == 1 ? charsets.iterator().next() : charsetOf(ResourcesPlugin.getEncoding());
        return new WorkspaceLayout(folders, derived, charset);
    }

    /** For a name that it cannot use, the server would refuse all settings. */
    private static Charset charsetOf(String name) {
        try {
            return Optional.of(Charset.forName(name)).filter(Charset::canEncode).orElse(UTF_8);
        } catch (IllegalArgumentException unknown) {
            return UTF_8;
        }
    }

    /** Tells whether to look inside. */
    private static boolean note(IResourceProxy resource, Set<Path> folders, Set<Path> derived) {
        if (resource.isDerived() || METADATA.contains(resource.getName())) {
            // There can be thousands beside their sources, and the server reads no binary file anyway.
            if (!resource.getName().endsWith(".class")) {
                pathOf(resource).ifPresent(derived::add);
            }
            return false;
        }
        if (resource.getType() == IResource.PROJECT
                || (resource.getType() == IResource.FOLDER && resource.isLinked())) {
            pathOf(resource).ifPresent(folders::add);
        }
        return true;
    }

    private static Optional<Path> pathOf(IResourceProxy resource) {
        return Optional.ofNullable(resource.requestResource().getLocation()).map(IPath::toPath);
    }

    /** Those that the other lacks. */
    List<WorkspaceFolder> foldersBeyond(Set<Path> others) {
        return folders.stream()
                .filter(folder -> !others.contains(folder))
                .map(folder -> new WorkspaceFolder(Uris.of(folder), String.valueOf(folder.getFileName())))
                .toList();
    }
}
