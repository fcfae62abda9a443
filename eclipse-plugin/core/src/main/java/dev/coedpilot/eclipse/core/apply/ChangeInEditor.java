package dev.coedpilot.eclipse.core.apply;

import dev.coedpilot.eclipse.core.model.BufferConnection;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.ltk.core.refactoring.Change;
import org.eclipse.ltk.core.refactoring.ContentStamp;
import org.eclipse.ltk.core.refactoring.TextFileChange;
import org.eclipse.ltk.core.refactoring.UndoTextFileChange;
import org.eclipse.text.edits.UndoEdit;

/** A change that leaves its file unsaved, as typing does. */
final class ChangeInEditor extends TextFileChange {
    private final TargetFile target;

    ChangeInEditor(TargetFile target, IFile resource) {
        super(target.file().name(), resource);
        this.target = target;
        setSaveMode(LEAVE_DIRTY);
    }

    @Override
    protected Change createUndoChange(UndoEdit edit, ContentStamp stamp) {
        return new Undo(edit, stamp);
    }

    /** It saves the file if the editor has been closed, where Eclipse's own would change a buffer and drop it. */
    private final class Undo extends UndoTextFileChange {
        Undo(UndoEdit edit, ContentStamp stamp) {
            super(target.file().name(), getFile(), edit, stamp, LEAVE_DIRTY);
        }

        @Override
        protected Change createUndoChange(UndoEdit edit, ContentStamp stamp) {
            return new Undo(edit, stamp);
        }

        @Override
        public Change perform(IProgressMonitor monitor) throws CoreException {
            try (BufferConnection connected = new BufferConnection(target.file(), new NullProgressMonitor())) {
                Change redo = super.perform(monitor);
                if (!target.isInEditor()) {
                    connected.buffer().commit(null, false);
                }
                return redo;
            }
        }
    }
}
