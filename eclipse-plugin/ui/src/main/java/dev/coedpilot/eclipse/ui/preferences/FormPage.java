package dev.coedpilot.eclipse.ui.preferences;

import dev.coedpilot.eclipse.core.model.Refusal;
import java.util.List;
import org.eclipse.core.runtime.ILog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.preference.PreferencePage;
import org.eclipse.jface.widgets.WidgetFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchPreferencePage;
import org.osgi.service.prefs.BackingStoreException;

/** A preference page that cannot be left or applied while one of its fields is invalid. */
abstract class FormPage extends PreferencePage implements IWorkbenchPreferencePage {
    /** Of a page with captions, fields and buttons. */
    static final int COLUMNS = 3;

    /** Throws a {@link Refusal} that names an invalid field. */
    abstract void check();

    abstract void save() throws BackingStoreException;

    @Override
    public void init(IWorkbench workbench) {}

    void note(Composite page, String text) {
        Label note = WidgetFactory.label(SWT.WRAP).text(text).create(page);
        GridDataFactory.fillDefaults()
                .span(COLUMNS, 1)
                .hint(convertWidthInCharsToPixels(60), SWT.DEFAULT)
                .applyTo(note);
    }

    static Text text(Composite page, String caption, String ifEmpty, int style, int columns) {
        WidgetFactory.label(SWT.NONE).text(caption).create(page);
        Text text = new Text(page, SWT.BORDER | style);
        text.setMessage(ifEmpty);
        GridDataFactory.fillDefaults()
                .align(SWT.FILL, SWT.CENTER)
                .grab(true, false)
                .span(columns, 1)
                .hint(0, SWT.DEFAULT)
                .applyTo(text);
        return text;
    }

    static Combo choice(Composite page, String caption, List<String> values) {
        WidgetFactory.label(SWT.NONE).text(caption).create(page);
        Combo combo = new Combo(page, SWT.READ_ONLY);
        combo.setItems(values.toArray(String[]::new));
        GridDataFactory.swtDefaults().span(2, 1).applyTo(combo);
        return combo;
    }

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
