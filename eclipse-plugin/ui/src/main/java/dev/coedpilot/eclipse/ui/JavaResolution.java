package dev.coedpilot.eclipse.ui;

import org.eclipse.jdt.ui.text.java.IJavaCompletionProposal;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.contentassist.IContextInformation;
import org.eclipse.swt.graphics.Point;
import org.jspecify.annotations.Nullable;

/** JDT sorts marker resolutions by name unless they are its own proposals. Load this class only if JDT is installed. */
final class JavaResolution extends Resolution implements IJavaCompletionProposal {
    /** Above JDT's guesses for the compile error that often stands on the same line. */
    private static final int RELEVANCE = 40;

    private final int rank;

    private JavaResolution(Choice choice, int rank) {
        super(choice);
        this.rank = rank;
    }

    /** By its return type the caller can be loaded without this class. */
    static Resolution of(Choice choice, int rank) {
        return new JavaResolution(choice, rank);
    }

    @Override
    public int getRelevance() {
        return RELEVANCE - rank;
    }

    @Override
    public void apply(IDocument document) {
        choice().action().run();
    }

    @Override
    public String getDisplayString() {
        return getLabel();
    }

    @Override
    public String getAdditionalProposalInfo() {
        return getDescription();
    }

    @Override
    public @Nullable Point getSelection(IDocument document) {
        return null;
    }

    @Override
    public @Nullable IContextInformation getContextInformation() {
        return null;
    }
}
