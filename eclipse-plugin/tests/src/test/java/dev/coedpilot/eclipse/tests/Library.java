package dev.coedpilot.eclipse.tests;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IFolder;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IProjectDescription;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IPath;
import org.eclipse.jdt.core.IClasspathEntry;
import org.eclipse.jdt.core.JavaCore;
import org.eclipse.jdt.launching.JavaRuntime;

/** A project in which renaming one method calls for a change in two other files. */
record Library(IProject project) {
    static final String CATALOG = """
            public class Catalog {
                public static String fetchBook(String isbn) {
                    return "book " + isbn;
                }
            }
            """;
    static final String LOANS = """
            public class Loans {
                String lend(String isbn, String reader) {
                    String book = Catalog.fetchBook(isbn);
                    return book + " for " + reader;
                }
            }
            """;
    static final String REVIEWS = """
            public class Reviews {
                // R\u00e9serv\u00e9 aux lecteurs
                boolean review(String isbn, int stars) {
                    String book = Catalog.fetchBook(isbn);
                    return stars < 6 && !book.isEmpty();
                }
            }
            """;

    /** In a new folder each time, as the server remembers what was dismissed where. */
    static Library createIn(Path folder) throws CoreException {
        IProject project = ResourcesPlugin.getWorkspace().getRoot().getProject("library");
        IProjectDescription located = ResourcesPlugin.getWorkspace().newProjectDescription(project.getName());
        located.setLocation(IPath.fromPath(folder));
        project.create(located, null);
        project.open(null);
        project.setDefaultCharset("UTF-8", null);
        IProjectDescription description = project.getDescription();
        description.setNatureIds(new String[] {JavaCore.NATURE_ID});
        project.setDescription(description, null);
        project.getFolder("src").create(true, true, null);
        JavaCore.create(project)
                .setRawClasspath(
                        new IClasspathEntry[] {
                            JavaCore.newSourceEntry(project.getFolder("src").getFullPath()),
                            JavaRuntime.getDefaultJREContainerEntry()
                        },
                        null);
        Library library = new Library(project);
        library.write("src/Catalog.java", CATALOG);
        library.write("src/Loans.java", LOANS);
        library.write("src/Reviews.java", REVIEWS);
        return library;
    }

    static String renamed(String text) {
        return text.replace("fetchBook", "loadBook");
    }

    IFile source(String type) {
        return project.getFile("src/" + type + ".java");
    }

    IFile write(String path, String text) throws CoreException {
        return write(path, text.getBytes(UTF_8));
    }

    IFile write(String path, byte[] bytes) throws CoreException {
        IFile file = project.getFile(path);
        if (file.getParent() instanceof IFolder folder && !folder.exists()) {
            folder.create(true, true, null);
        }
        file.write(bytes, true, false, false, null);
        return file;
    }

    static String onDisk(IFile file) throws IOException {
        return Files.readString(file.getLocation().toPath());
    }
}
