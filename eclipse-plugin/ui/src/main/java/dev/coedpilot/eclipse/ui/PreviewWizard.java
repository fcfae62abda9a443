package dev.coedpilot.eclipse.ui;

import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.ltk.core.refactoring.Change;
import org.eclipse.ltk.core.refactoring.Refactoring;
import org.eclipse.ltk.core.refactoring.RefactoringStatus;
import org.eclipse.ltk.ui.refactoring.RefactoringWizard;
import org.eclipse.ltk.ui.refactoring.RefactoringWizardOpenOperation;

/** Shows a change in Eclipse's refactoring preview, where single fixes can be left out. */
final class PreviewWizard extends RefactoringWizard {
    private PreviewWizard(Change change) {
        super(
                new PreparedRefactoring(change),
                DIALOG_BASED_USER_INTERFACE | PREVIEW_EXPAND_FIRST_NODE | NO_BACK_BUTTON_ON_STATUS_DIALOG);
        setDefaultPageTitle(getRefactoring().getName());
    }

    /** Tells whether the user wants it applied. */
    static boolean open(Change change) {
        try {
            return new RefactoringWizardOpenOperation(new PreviewWizard(change))
                            .run(Editors.page().getWorkbenchWindow().getShell(), change.getName())
                    == IDialogConstants.OK_ID;
        } catch (InterruptedException cancelled) {
            return false;
        } finally {
            // That ends the wizard's watch over the files, and leaves the change fit to be applied.
            change.dispose();
        }
    }

    /** The caller applies it, as Eclipse would leave it to the user to take back a change that fails halfway. */
    @Override
    public boolean performFinish() {
        return true;
    }

    @Override
    protected void addUserInputPages() {}

    private static final class PreparedRefactoring extends Refactoring {
        private final Change change;

        PreparedRefactoring(Change change) {
            this.change = change;
        }

        @Override
        public String getName() {
            return "Apply " + change.getName();
        }

        @Override
        public RefactoringStatus checkInitialConditions(IProgressMonitor monitor) {
            return new RefactoringStatus();
        }

        @Override
        public RefactoringStatus checkFinalConditions(IProgressMonitor monitor) {
            return new RefactoringStatus();
        }

        @Override
        public Change createChange(IProgressMonitor monitor) {
            return change;
        }
    }
}
