package dev.coedpilot.eclipse.core.watch;

import dev.coedpilot.eclipse.core.lsp.Origin;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.ltk.core.refactoring.Change;
import org.eclipse.ltk.core.refactoring.IUndoManager;
import org.eclipse.ltk.core.refactoring.RefactoringCore;
import org.eclipse.ltk.core.refactoring.UndoManagerAdapter;

/** Knows who is changing a document right now. */
final class OriginDetector extends UndoManagerAdapter implements AutoCloseable {
    private final AtomicLong refactorings = new AtomicLong();
    private volatile Origin current = Origin.USER;

    OriginDetector() {
        RefactoringCore.getUndoManager().addListener(this);
    }

    /** For the thread that makes the change. */
    Origin now() {
        return isCleaningUp() ? Origin.CLEAN_UP : current;
    }

    /**
     * Eclipse has no event around a save's actions: JDT's look like a refactoring, and other tools' like typing. But
     * all run inside {@code IDocumentProvider.saveDocument}, whichever command, timer or dialog led to the save. Nor is
     * there one around an editor's formatter, whose wrapped comments the server would take for edits.
     */
    private static boolean isCleaningUp() {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getMethodName().equals("saveDocument")
                        || frame.getClassName().startsWith("org.eclipse.jface.text.formatter.")));
    }

    /** Also before its undo and its redo. */
    @Override
    public void aboutToPerformChange(IUndoManager manager, Change change) {
        current = Origin.refactoring(refactorings.incrementAndGet());
    }

    @Override
    public void changePerformed(IUndoManager manager, Change change) {
        current = Origin.USER;
    }

    @Override
    public void close() {
        RefactoringCore.getUndoManager().removeListener(this);
    }
}
