package dev.coedpilot.eclipse.tests;

import static dev.coedpilot.eclipse.tests.Library.LOANS;
import static dev.coedpilot.eclipse.tests.Library.onDisk;
import static dev.coedpilot.eclipse.tests.Library.renamed;
import static dev.coedpilot.eclipse.tests.Ui.await;
import static dev.coedpilot.eclipse.tests.Ui.onUi;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.eclipse.core.resources.ProjectScope;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.core.runtime.preferences.IEclipsePreferences;
import org.eclipse.jdt.core.IMethod;
import org.eclipse.jdt.core.JavaCore;
import org.eclipse.jdt.ui.refactoring.RenameSupport;
import org.junit.jupiter.api.Test;

/** What the plugin takes for the user's edit, and for evidence. */
class PriorEditsTest extends InWorkbench {
    @Test
    void aRefactoringIsOneEditThoughItWritesToAClosedFile() throws Exception {
        library.source("Reviews").delete(true, null);
        LocationsViewDriver view = LocationsViewDriver.open();
        Editor.open(library.source("Catalog"));
        IMethod method = JavaCore.create(library.project()).findType("Catalog").getMethods()[0];

        onUi(() -> RenameSupport.create(method, "loadBook", RenameSupport.UPDATE_REFERENCES)
                .perform(Ui.page().getWorkbenchWindow().getShell(), Ui.page().getWorkbenchWindow()));

        assertThat(onDisk(library.source("Loans"))).isEqualTo(renamed(LOANS));
        await(() -> assertThat(view.priorEdits()).singleElement().asString().contains(" and 1 more ", "loadBook"));
    }

    @Test
    void saveActionsAreNoEditAndLeaveTheUsersOwn() throws Exception {
        IEclipsePreferences java = new ProjectScope(library.project()).getNode("org.eclipse.jdt.ui");
        for (String key : List.of(
                "editor_save_participant_org.eclipse.jdt.ui.postsavelistener.cleanup",
                "sp_cleanup.on_save_use_additional_actions",
                // This one needs a compiler warning that the project has off, so JDT parses the saved text afresh.
                // Its cached tree can be a keystroke behind, and would put `final` in the wrong place.
                "sp_cleanup.remove_unnecessary_nls_tags",
                "sp_cleanup.make_variable_declarations_final",
                "sp_cleanup.make_parameters_final",
                "sp_cleanup.make_local_variable_final")) {
            java.putBoolean(key, true);
        }
        LocationsViewDriver view = LocationsViewDriver.open();
        Editor loans = Editor.open(library.source("Reviews")).replace("review(", "rate(");
        onUi(() -> loans.document()
                .replace(loans.document().getLength(), 0, "\nclass Stars {\n\n    Stars(int count) {}\n}\n"));
        command("reset");
        await(() -> assertThat(Job.getJobManager().find(null))
                .noneMatch(job -> job.getName().startsWith("Forgetting")));
        loans.retype("< 6", "< 9");

        Ui.press("ctrl+s");

        await(() -> assertThat(onDisk(library.source("Reviews"))).contains("Stars(final int count)", "< 9"));
        Editor.open(library.source("Catalog")).retype("fetch", "load");
        await(() -> assertThat(view.priorEdits())
                .hasSize(2)
                .startsWith(RENAME)
                .anyMatch(edit -> edit.startsWith("Reviews.java")));
    }

    @Test
    void norIsTheFormatterThoughItWrapsComments() throws Exception {
        LocationsViewDriver view = LocationsViewDriver.open();
        Editor loans = Editor.open(library.write(
                "src/Loans.java",
                "//" + " a long remark".repeat(12) + "\n"
                        + LOANS.replace(
                                "    String lend", "    /**" + " and more".repeat(20) + " */\n    String lend")));
        int lines = loans.document().getNumberOfLines();

        Ui.press("ctrl+shift+f");
        await(() -> assertThat(loans.document().getNumberOfLines()).isGreaterThan(lines));
        Editor.open(library.source("Catalog")).retype("fetch", "load");

        await(() -> assertThat(view.priorEdits()).containsExactly(RENAME));
    }

    @Test
    void aReloadFromDiskIsNoEdit() throws Exception {
        LocationsViewDriver view = LocationsViewDriver.open();
        Editor loans = Editor.open(library.source("Loans"));
        Editor catalog = Editor.open(library.source("Catalog")).retype("book", "title");

        library.write("src/Loans.java", LOANS.replace("reader", "member"));
        await(() -> assertThat(loans.text()).contains("member"));
        catalog.replace("class Catalog {", "class Catalog implements Cloneable {");

        await(() -> assertThat(view.priorEdits()).hasSize(2).allMatch(edit -> edit.startsWith("Catalog.java")));
    }

    @Test
    void aBuildsErrorRaisesTheConfidenceOfItsLine() throws Exception {
        LocationsViewDriver view = LocationsViewDriver.open();
        breakTheGuessedLines();
        int before = confidence(view, "Loans.java");

        Ui.press("ctrl+s");

        await(() -> assertThat(confidence(view, "Loans.java")).isGreaterThan(before));
    }

    @Test
    void soDoesOneThatAnEditorFindsInUnsavedText() throws Exception {
        LocationsViewDriver view = LocationsViewDriver.open();
        breakTheGuessedLines();
        int before = confidence(view, "Loans.java");

        Editor.open(library.source("Loans"));

        await(() -> assertThat(confidence(view, "Loans.java")).isGreaterThan(before));
    }

    /** Only a compiler can tell what a new exception breaks. */
    private void breakTheGuessedLines() throws Exception {
        changeOtherCallers();
        Editor.open(library.source("Catalog")).replace("isbn) {", "isbn) throws Exception {");
        await(() -> assertThat(LocationsViewDriver.shown().priorEdits()).hasSize(3));
        awaitFlags("Loans.java:3");
    }

    private static int confidence(LocationsViewDriver view, String file) {
        await(() -> assertThat(view.rows()).anyMatch(row -> row.startsWith(file)));
        String row = view.rows().stream()
                .filter(each -> each.startsWith(file))
                .findFirst()
                .orElseThrow();
        return Integer.parseInt(row.replaceAll(".* (\\d+)% .*", "$1"));
    }
}
