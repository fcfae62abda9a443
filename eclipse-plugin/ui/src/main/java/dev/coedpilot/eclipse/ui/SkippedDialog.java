package dev.coedpilot.eclipse.ui;

import java.util.List;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Text;

/** Lists the review comments that were not loaded. There can be hundreds, so they scroll. */
final class SkippedDialog extends MessageDialog {
    private final List<String> skipped;

    SkippedDialog(String summary, List<String> skipped) {
        super(
                Editors.shell(),
                "Load Review Comments",
                null,
                LegacyActionTools.escapeMnemonics(summary) + " Skipped " + skipped.size() + ":",
                INFORMATION,
                0,
                IDialogConstants.OK_LABEL);
        this.skipped = skipped;
    }

    @Override
    protected Control createCustomArea(Composite parent) {
        Text list = new Text(parent, SWT.MULTI | SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL | SWT.BORDER);
        list.setText(String.join(Text.DELIMITER, skipped));
        GridDataFactory.fillDefaults()
                .grab(true, true)
                .hint(convertWidthInCharsToPixels(100), convertHeightInCharsToPixels(8))
                .applyTo(list);
        return list;
    }

    /** So that Enter closes it. */
    @Override
    protected boolean customShouldTakeFocus() {
        return false;
    }

    @Override
    protected boolean isResizable() {
        return true;
    }
}
