package dev.coedpilot.eclipse.ui;

import org.eclipse.jdt.ui.text.java.IJavaCompletionProposal;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.contentassist.IContextInformation;
import org.eclipse.swt.graphics.Point;
import org.jspecify.annotations.Nullable;

/** JDT sorts marker resolutions by name unless they are its own proposals. Load this class only if JDT is installed. */
final class JavaResolution extends Resolution implements IJavaCompletionProposal {
    private JavaResolution(Choice choice, int relevance) {
        super(choice, relevance);
    }

    /** By its return type the caller can be loaded without this class. */
    static Resolution of(Choice choice, int relevance) {
        return new JavaResolution(choice, relevance);
    }

    @Override
    public int getRelevance() {
        return getRelevanceForResolution();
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
