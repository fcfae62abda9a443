package dev.coedpilot.eclipse.ui;

import dev.coedpilot.eclipse.core.model.Refusal;
import org.eclipse.core.runtime.ILog;
import org.eclipse.jface.preference.PreferencePage;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchPreferencePage;
import org.osgi.service.prefs.BackingStoreException;

/** A preference page that cannot be left or applied while one of its fields is invalid. */
abstract class FormPage extends PreferencePage implements IWorkbenchPreferencePage {
    /** Throws a {@link Refusal} that names an invalid field. */
    abstract void check();

    abstract void save() throws BackingStoreException;

    @Override
    public void init(IWorkbench workbench) {}

    void validate() {
        try {
            check();
            setErrorMessage(null);
        } catch (Refusal invalid) {
            setErrorMessage(invalid.getMessage());
        }
        setValid(getErrorMessage() == null);
    }

    @Override
    public boolean performOk() {
        try {
            if (isControlCreated()) {
                save();
            }
            return true;
        } catch (BackingStoreException e) {
            ILog.of(FormPage.class).error("Cannot save CoEdPilot's preferences", e);
            setErrorMessage("Cannot save the preferences: " + e.getMessage());
            return false;
        }
    }
}
