package dev.coedpilot.eclipse.ui.quickfix;

import org.eclipse.jdt.ui.text.java.IJavaCompletionProposal;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.contentassist.IContextInformation;
import org.eclipse.swt.graphics.Point;
import org.jspecify.annotations.Nullable;

/** JDT sorts marker resolutions by name unless they are its own proposals. Load this class only if JDT is installed. */
final class JavaResolution extends Resolution implements IJavaCompletionProposal {
    /** Above JDT's guesses for the compile error that often stands on the same line. */
    private static final int HIGH = 40;

    /** Below JDT's own proposals, so that Enter does not dismiss a comment by habit. */
    private static final int LOW = -40;

    private final int relevance;

    private JavaResolution(QuickFixEntry choice, int relevance) {
        super(choice);
        this.relevance = relevance;
    }

    /** By its return type the caller can be loaded without this class. */
    static Resolution of(QuickFixEntry choice, int rank, boolean hasFix) {
        return new JavaResolution(choice, (hasFix ? HIGH : LOW) - rank);
    }

    @Override
    public int getRelevance() {
        return relevance;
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
