package dev.coedpilot.eclipse.tests;

import static dev.coedpilot.eclipse.tests.Library.LOANS;
import static dev.coedpilot.eclipse.tests.Library.REVIEWS;
import static dev.coedpilot.eclipse.tests.Library.onDisk;
import static dev.coedpilot.eclipse.tests.Library.renamed;
import static dev.coedpilot.eclipse.tests.Ui.await;
import static dev.coedpilot.eclipse.tests.Ui.onUi;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.eclipse.core.filebuffers.FileBuffers;
import org.eclipse.core.filebuffers.IFileBuffer;
import org.eclipse.core.filebuffers.IFileBufferListener;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IProjectDescription;
import org.eclipse.core.resources.ResourceAttributes;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.editors.text.EditorsUI;
import org.eclipse.ui.ide.IDE;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which files are followed, and that a fix changes no other byte of them. */
class FilesTest extends InWorkbench {
    @TempDir
    Path elsewhere;

    @Test
    void derivedFilesAreLeftOutAndANestedProjectsAreMarkedOnce() throws Exception {
        library.write("generated/Copy.java", LOANS.replace("Loans", "Copy"))
                .getParent()
                .setDerived(true, null);
        library.write("shop \u00e9/Sales.java", LOANS.replace("Loans", "Sales"));
        IProject nested = ResourcesPlugin.getWorkspace().getRoot().getProject("shop");
        IProjectDescription description = ResourcesPlugin.getWorkspace().newProjectDescription("shop");
        description.setLocation(library.project().getLocation().append("shop \u00e9"));
        nested.create(description, null);
        nested.open(null);
        preferences().put("threshold", "0.4");

        Editor.open(library.source("Catalog")).retype("fetch", "load");

        awaitFlags("Loans.java:3", "Reviews.java:4", "Sales.java:3");
        assertThat(markers()).anyMatch(marker -> marker.getResource().equals(nested.getFile("Sales.java")));
        Editor throughTheOuter = Editor.open(library.project().getFile("shop \u00e9/Sales.java"), Editor.GENERIC);
        await(() -> assertThat(throughTheOuter.marked()).hasSize(1));

        library.source("Loans").setDerived(true, null);
        awaitFlags("Reviews.java:4", "Sales.java:3");
        expectUsesInExcludedFiles();
    }

    @Test
    void aProjectCountsWhileItIsOpen() throws Exception {
        renameTheMethod();
        preferences().put("threshold", "0.4");
        IProject other = ResourcesPlugin.getWorkspace().getRoot().getProject("other");
        other.create(null);
        other.open(null);
        new Library(other).write("Sales.java", LOANS.replace("Loans", "Sales"));
        awaitFlags("Loans.java:3", "Reviews.java:4", "Sales.java:3");
        LocationsViewDriver view = LocationsViewDriver.open();

        other.close(null);

        await(() -> assertThat(view.rows()).hasSize(2));
    }

    @Test
    void closedFilesKeepTheirEncodingsAndLineEnds() throws Exception {
        String windows = "\uFEFF"
                + LOANS.replace("String book", "/* \uD83D\uDCDA */ String book")
                        .replace("\n", "\r\n")
                        .strip();
        String wide = "\uFEFF" + LOANS.replace("Loans", "Sales");
        library.write("src/Loans.java", windows);
        library.write("src/Reviews.java", REVIEWS.getBytes(ISO_8859_1)).setCharset("ISO-8859-1", null);
        library.write("src/Sales.java", wide.getBytes(UTF_16LE));
        preferences().put("threshold", "0.4");
        Editor.open(library.source("Catalog")).retype("fetch", "load");
        awaitFlags("Loans.java:3", "Reviews.java:4", "Sales.java:3");

        resolve("Loans.java", "Apply to all");

        await(() -> {
            assertThat(library.source("Loans").readAllBytes())
                    .isEqualTo(renamed(windows).getBytes(UTF_8));
            assertThat(library.source("Reviews").readAllBytes())
                    .isEqualTo(renamed(REVIEWS).getBytes(ISO_8859_1));
            assertThat(library.source("Sales").readAllBytes())
                    .isEqualTo(renamed(wide).getBytes(UTF_16LE));
        });
    }

    @Test
    void aFileThatEclipseWouldDamageOrMayNotWriteIsRefused() throws Exception {
        library.write("src/Reviews.java", REVIEWS.getBytes(ISO_8859_1));
        renameTheMethod();

        resolve("Loans.java", "Apply to all");
        assertThat(Ui.refusal()).startsWith("Reviews.java cannot be saved as UTF-8 without loss");

        library.source("Reviews").setCharset("ISO-8859-1", null);
        ResourceAttributes readOnly = library.source("Reviews").getResourceAttributes();
        readOnly.setReadOnly(true);
        library.source("Reviews").setResourceAttributes(readOnly);
        awaitFlags("Loans.java:3", "Reviews.java:4");
        resolve("Loans.java", "Apply to all");
        assertThat(Ui.refusal()).startsWith("Reviews.java is read-only");

        assertThat(library.source("Reviews").readAllBytes()).isEqualTo(REVIEWS.getBytes(ISO_8859_1));
        assertThat(onDisk(library.source("Loans"))).isEqualTo(LOANS);
    }

    @Test
    void ifTheSecondFileCannotBeSavedTheFirstIsPutBack() throws Exception {
        renameTheMethod();
        AtomicInteger saves = new AtomicInteger();
        IFileBufferListener intruder = failingTheSecondSave(saves);
        FileBuffers.getTextFileBufferManager().addFileBufferListener(intruder);
        try {
            resolve("Loans.java", "Apply to all");

            assertThat(Ui.refusal()).startsWith("The fix failed");
        } finally {
            FileBuffers.getTextFileBufferManager().removeFileBufferListener(intruder);
        }
        assertThat(saves).hasValue(3);
        assertThat(onDisk(library.source("Loans"))).isEqualTo(LOANS);
        assertThat(onDisk(library.source("Reviews"))).isEqualTo(REVIEWS);
        assertThat(logged).singleElement().asString().startsWith("CoEdPilot could not apply a fix");
        logged.clear();
    }

    @Test
    void aFlagFollowsAnOpenFileThatIsMoved() throws Exception {
        // A public class would be flagged for its file's new name.
        String text = LOANS.replace("public class", "class");
        library.write("src/Loans.java", text);
        renameTheMethod();
        Editor loans = Editor.open(library.source("Loans"), Editor.GENERIC);

        List<String> before = Stream.of(markers())
                .map(marker -> marker.getAttribute("locationId", ""))
                .toList();

        library.source("Loans").move(library.source("Lending").getFullPath(), true, null);

        // The old marker moves with the file, and goes when the server has noticed.
        await(() -> assertThat(markers()).anyMatch(marker -> !before.contains(marker.getAttribute("locationId", ""))));
        awaitFlags("Lending.java:3", "Reviews.java:4");
        resolve("Lending.java", FIX);
        await(() -> assertThat(loans.text()).isEqualTo(renamed(text)));
    }

    @Test
    void afterAnyChangesAFixLandsOnItsOwnCharacters() {
        preferences().put("threshold", "0.3");
        Editor loans = Editor.open(library.source("Loans"), EditorsUI.DEFAULT_TEXT_EDITOR_ID)
                .replace("public class", "/*\r\n*/\npublic class");
        renameTheMethod("Loans.java:5");
        List<String> pieces = List.of("", "\r", "\n", "\r\n", "\uD83D\uDCDA", "\uD83D\uDCD6", "a b");
        Random random = new Random(5);
        for (int change = 0; change < 60; change++) {
            onUi(() -> {
                String comment = loans.document().get().replaceAll("(?s)\\*/.*", "");
                int points = comment.codePointCount(0, comment.length());
                int start = 2 + random.nextInt(points - 1);
                int from = comment.offsetByCodePoints(0, start);
                int to = comment.offsetByCodePoints(0, Math.min(points, start + random.nextInt(2)));
                loans.document().replace(from, to - from, pieces.get(random.nextInt(pieces.size())));
            });
            // Longer than the plugin gathers changes for.
            Ui.pause(35);
        }
        String before = loans.text();
        await(() -> assertThat(loans.marked()).contains("replace: String book = Catalog.fetchBook(isbn);"));

        // By its marker, as Eclipse itself miscounts lines once a CRLF has been split.
        resolve("Loans.java", FIX);

        await(() -> assertThat(loans.text()).isEqualTo(renamed(before)));
    }

    @Test
    void aFileOutsideTheWorkspaceIsListedAndFixedWhileItIsOpen() throws Exception {
        String sales = LOANS.replace("Loans", "Sales");
        Path file = Files.writeString(elsewhere.resolve("Sales.java"), sales);
        preferences().put("threshold", "0.4");
        LocationsViewDriver view = LocationsViewDriver.open();
        Callable<IEditorPart> opening = () -> IDE.openEditor(Ui.page(), file.toUri(), Editor.GENERIC, true);
        Editor.focused(opening);
        renameTheMethod();
        await(() -> assertThat(view.rows()).anyMatch(row -> row.startsWith("Sales.java")));

        Editor outside = Editor.focused(opening).caretAt("fetchBook");
        Ui.shortcut("a");

        await(() -> assertThat(outside.text()).isEqualTo(renamed(sales)));
    }

    /** It touches the file behind Eclipse's back, just before that save. */
    static IFileBufferListener failingTheSecondSave(AtomicInteger saves) {
        return (IFileBufferListener) Proxy.newProxyInstance(
                FilesTest.class.getClassLoader(),
                new Class<?>[] {IFileBufferListener.class},
                (self, method, arguments) -> {
                    if (method.getName().equals("stateChanging") && saves.incrementAndGet() == 2) {
                        Files.setLastModifiedTime(
                                Path.of(((IFileBuffer) arguments[0])
                                        .getFileStore()
                                        .toURI()),
                                FileTime.fromMillis(1000));
                    }
                    return method.getName().equals("equals") ? Boolean.valueOf(self == arguments[0]) : null;
                });
    }

    private void renameTheMethod(String flagInLoans) {
        Editor.open(library.source("Catalog")).retype("fetch", "load");
        awaitFlags(flagInLoans, "Reviews.java:4");
    }
}
