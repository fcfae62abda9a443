package dev.coedpilot.eclipse.tests;

import static dev.coedpilot.eclipse.tests.Ui.await;
import static dev.coedpilot.eclipse.tests.Ui.fromUi;
import static dev.coedpilot.eclipse.tests.Ui.onUi;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import org.eclipse.jface.dialogs.DialogPage;
import org.eclipse.jface.preference.PreferenceDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.dialogs.PreferencesUtil;
import org.junit.jupiter.api.Test;

/** The preference page, and what each preference does. */
class PreferencesTest extends InWorkbench {
    @Test
    void thePageRefusesABadThresholdAndStoresTheRest() throws Exception {
        renameTheMethod();
        Ui.display()
                .asyncExec(() -> PreferencesUtil.createPreferenceDialogOn(
                                null, "dev.coedpilot.eclipse.ui.preferences", null, null)
                        .open());
        Text threshold = Ui.find(Text.class, text -> text.getMessage().contains("0.7"));
        Text exclusions = Ui.find(Text.class, text -> (text.getStyle() & SWT.MULTI) != 0 && text.getEditable());

        onUi(() -> threshold.setText("70"));
        Ui.find(Button.class, button -> button.getText().equals("Apply and Close") && !button.isEnabled());
        assertThat(fromUi(() -> ((DialogPage)
                                ((PreferenceDialog) threshold.getShell().getData()).getSelectedPage())
                        .getErrorMessage()))
                .isEqualTo("The threshold must be a number from 0 to 1, not 70.");
        onUi(() -> {
            threshold.setText("0,5");
            exclusions.setText("Reviews.*\n\n  fixtures/ \n");
        });
        Ui.screenshot("preferences");
        Ui.push("Apply and Close");

        awaitFlags("Loans.java:3");
        expectUsesInExcludedFiles();
        assertThat(Files.readAllLines(preferencesFile()))
                .contains(
                        "version=1",
                        "enabled=true",
                        "automatic=true",
                        "threshold=0.5",
                        "exclude=Reviews.*\\nfixtures/");
    }

    @Test
    void theThresholdAppliesAtOnceAndCanBeLeftToTheProjectAgain() throws Exception {
        changeOtherCallers();

        preferences().put("threshold", "1");
        awaitFlags();
        preferences().put("threshold", "");

        awaitFlags("Loans.java:3");
    }

    @Test
    void onRequestItFlagsOnlyWhenAsked() throws Exception {
        preferences().putBoolean("automatic", false);
        LocationsViewDriver view = LocationsViewDriver.open();
        Editor.open(library.source("Catalog")).retype("fetch", "load");
        // The list of edits is read after a longer pause than a round needs to start, and so behind any round.
        await(() -> assertThat(view.priorEdits()).containsExactly(RENAME));
        awaitFlags();
        assertThat(view.rows()).isEmpty();

        predict("");

        awaitFlags("Loans.java:3", "Reviews.java:4");
    }
}
