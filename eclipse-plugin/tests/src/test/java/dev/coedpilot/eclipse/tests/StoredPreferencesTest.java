package dev.coedpilot.eclipse.tests;

import static dev.coedpilot.eclipse.tests.Ui.await;
import static dev.coedpilot.eclipse.tests.Ui.fromUi;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.dialogs.PreferencesUtil;
import org.junit.jupiter.api.Test;

/** What a release has stored opens whole in every later one. So never change the file; add one for a new format. */
class StoredPreferencesTest extends InWorkbench {
    @Test
    void everyPreferenceOfVersion1IsReadAndSurvivesSaving() throws Exception {
        Path stored = Path.of(System.getProperty("storedPreferences"));
        // First, so that no server is left to try the file's URLs.
        preferences().putBoolean("enabled", false);
        await(() -> assertThat(status()).contains("off"));
        preferences().flush();
        Files.copy(stored, preferencesFile(), REPLACE_EXISTING);
        preferences().sync();

        assertThat(readAndSave("preferences"))
                .contains(
                        "Enable CoEdPilot: false",
                        "Flag places only on request, with Predict Next Edits: true",
                        "0.55",
                        "g\u00e9n\u00e9r\u00e9/\n*.gen.py\n!keep.gen.py");
        assertThat(readAndSave("preferences.llm"))
                .contains(
                        "https://llm.invalid:8443/v1",
                        "coder:7b",
                        "generated",
                        "125",
                        "Let it write follow-up edits too, which sends it code as you type: true",
                        "Learn: keep the accepted fixes of comments as examples for it: true");
        assertThat(readAndSave("preferences.model")).contains("cpu", "https://models.invalid:8717");
        assertThat(Files.readAllLines(preferencesFile())).containsAll(Files.readAllLines(stored));
    }

    /** Returns what the page's fields show. */
    private static List<String> readAndSave(String page) {
        Ui.display()
                .asyncExec(() -> PreferencesUtil.createPreferenceDialogOn(
                                null, "dev.coedpilot.eclipse.ui." + page, null, null)
                        .open());
        Shell dialog = Ui.dialog("Preferences");
        List<String> values = fromUi(
                () -> Ui.within(dialog).flatMap(StoredPreferencesTest::valueOf).toList());
        Ui.push("Apply and Close");
        Ui.awaitWorkbench();
        return values;
    }

    private static Stream<String> valueOf(Control field) {
        if (field instanceof Button button) {
            return Stream.of(Ui.plain(button.getText()) + ": " + button.getSelection());
        }
        if (field instanceof Combo combo) {
            return Stream.of(combo.getText());
        }
        return field instanceof Text text ? Stream.of(text.getText()) : Stream.empty();
    }
}
