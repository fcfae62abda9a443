package dev.coedpilot.eclipse.ui;

import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** Asks for a review comment, which may have several lines. */
final class CommentDialog extends InputDialog {
    CommentDialog(Editors.Caret lines, String initial) {
        super(
                Editors.shell(),
                "Address Review Comment",
                "What does the reviewer say about " + LegacyActionTools.escapeMnemonics(place(lines)) + "? ("
                        + Action.findModifierString(SWT.MOD1) + "+Enter for OK)",
                initial,
                // An empty error disables OK without a word.
                text -> text.isBlank() ? "" : null);
    }

    private static String place(Editors.Caret lines) {
        return lines.file().name() + ":" + (lines.firstLine() + 1)
                + (lines.lastLine() > lines.firstLine() ? "-" + (lines.lastLine() + 1) : "");
    }

    @Override
    protected int getInputTextStyle() {
        return SWT.MULTI | SWT.WRAP | SWT.V_SCROLL | SWT.BORDER;
    }

    @Override
    protected boolean isResizable() {
        return true;
    }

    @Override
    protected Control createDialogArea(Composite parent) {
        Composite area = (Composite) super.createDialogArea(parent);
        // Or the question would take half of any added height.
        GridDataFactory.fillDefaults().applyTo(area.getChildren()[0]);
        GridDataFactory.fillDefaults()
                .grab(true, true)
                .hint(convertWidthInCharsToPixels(80), convertHeightInCharsToPixels(8))
                .applyTo(getText());
        getText().addTraverseListener(event -> {
            if (event.detail == SWT.TRAVERSE_RETURN && event.stateMask == SWT.MOD1) {
                event.doit = true;
            }
        });
        return area;
    }

    @Override
    public void create() {
        super.create();
        validateInput();
    }
}
