package dev.coedpilot.eclipse.ui;

import dev.coedpilot.eclipse.core.model.CommentFixes;
import dev.coedpilot.eclipse.core.model.Fix;
import dev.coedpilot.eclipse.core.model.Location;
import dev.coedpilot.eclipse.core.model.Refusal;
import dev.coedpilot.eclipse.core.model.SourceFile;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.compare.CompareConfiguration;
import org.eclipse.compare.CompareEditorInput;
import org.eclipse.compare.structuremergeviewer.DiffNode;
import org.eclipse.compare.structuremergeviewer.Differencer;
import org.eclipse.compare.structuremergeviewer.ICompareInput;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.viewers.Viewer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IWorkbenchPart;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.contexts.IContextService;
import org.eclipse.ui.keys.IBindingService;
import org.eclipse.ui.texteditor.ITextEditor;
import org.jspecify.annotations.Nullable;

/** A compare editor with a file's text on the left, and on the right one option, which can be changed. */
final class OptionsInput extends CompareEditorInput {
    private static final String KEY_CONTEXT = Activator.ID + ".options";
    private static final int NAMED_FILES = 3;

    private final Workflow workflow;
    private final Subject subject;
    private final List<Fix> fixes;

    /** One for each option, so that browsing loses no change to any. */
    private final List<CompareSide> proposals;

    private final Comparison comparison;
    private Runnable updateHeader = () -> {};
    private Optional<Control> contents = Optional.empty();
    private int shown;

    /** What the options are for. */
    record Subject(Optional<Location> location, Icon icon, String explanation) {
        static final Subject NONE = new Subject(Optional.empty(), Icon.LOGO, "");

        static Subject of(Location location) {
            return new Subject(Optional.of(location), Icon.of(location), location.reason());
        }

        static Subject of(CommentFixes fixes) {
            return new Subject(Optional.empty(), Icon.REVIEW, fixes.explanation());
        }
    }

    OptionsInput(Workflow workflow, Subject subject, List<Fix> fixes) {
        super(new CompareConfiguration());
        this.workflow = workflow;
        this.subject = subject;
        this.fixes = fixes;
        SourceFile file = fixes.get(0).own().file();
        proposals = fixes.stream()
                .map(fix -> new CompareSide(file, fix.own().result()))
                .toList();
        comparison = new Comparison(new CompareSide(file, fixes.get(0).own().base()), proposals.get(0));
        setTitle("Options for " + file.name());
        CompareConfiguration sides = getCompareConfiguration();
        sides.setProperty(CompareConfiguration.MIRRORED, false);
        sides.setProperty(CompareConfiguration.IGNORE_WHITESPACE, false);
        sides.setLeftEditable(false);
        sides.setRightEditable(true);
        sides.setLeftLabel("Now");
        sides.setRightLabel("Suggested (editable)");
    }

    static Optional<OptionsInput> of(@Nullable IWorkbenchPart part) {
        return part instanceof IEditorPart editor && editor.getEditorInput() instanceof OptionsInput input
                ? Optional.of(input)
                : Optional.empty();
    }

    Optional<Location> location() {
        return subject.location();
    }

    void browse(int step) {
        // Or the viewer would ask whether to save the option that it leaves.
        flushViewers(new NullProgressMonitor());
        shown = Math.floorMod(shown + step, fixes.size());
        comparison.show(proposals.get(shown));
        updateHeader.run();
        setFocus2();
    }

    /** If that is refused, this editor stays open with the user's changes. */
    void accept() {
        Fix fix = fixes.get(shown).withResult(proposals.get(shown).get());
        if (fix.edits().isEmpty()) {
            throw new Refusal("Both sides are the same, so there is nothing to apply.");
        }
        // In an editor the change stays unsaved, and Undo takes it back.
        Optional<ITextEditor> editor = Editors.open(fix.own().file(), /* activate= */ false);
        try {
            workflow.apply(List.of(fix));
        } catch (Refusal refusal) {
            Editors.page().activate(getWorkbenchPart());
            throw refusal;
        }
        close();
        Editors.open(fix.own().file(), /* activate= */ true);
        if (!fix.own().replacements().isEmpty()) {
            editor.ifPresent(own -> own.selectAndReveal(fix.own().endOfLastChange(), 0));
        }
    }

    void ignore() {
        location().map(List::of).ifPresent(workflow::dismiss);
        close();
    }

    private void close() {
        Editors.page().closeEditor((IEditorPart) getWorkbenchPart(), false);
    }

    @Override
    protected Object prepareInput(IProgressMonitor monitor) {
        return comparison;
    }

    @Override
    public Control createContents(Composite parent) {
        Composite all = new Composite(parent, SWT.NONE);
        GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(all);
        createHeader(all);
        Control viewer = super.createContents(all);
        GridDataFactory.fillDefaults().grab(true, true).applyTo(viewer);
        contents = Optional.of(viewer);
        getWorkbenchPart().getSite().getService(IContextService.class).activateContext(KEY_CONTEXT);
        return all;
    }

    private void createHeader(Composite parent) {
        Composite header = new Composite(parent, SWT.NONE);
        GridLayoutFactory.swtDefaults().numColumns(7).applyTo(header);
        GridDataFactory.fillDefaults().grab(true, false).applyTo(header);
        new Label(header, SWT.NONE).setImage(subject.icon().image());
        Label explanation = new Label(header, SWT.WRAP);
        GridDataFactory.fillDefaults()
                .align(SWT.FILL, SWT.CENTER)
                .grab(true, false)
                .applyTo(explanation);
        Label position = new Label(header, SWT.NONE);
        updateHeader = () -> {
            explanation.setText(LegacyActionTools.escapeMnemonics(
                    (subject.explanation() + "\n" + otherFiles(fixes.get(shown))).strip()));
            position.setText("Option " + (shown + 1) + " of " + fixes.size() + ", "
                    + LocationColumns.percent(fixes.get(shown).confidence()));
            position.requestLayout();
        };
        updateHeader.run();
        button(header, "Previous", "previousOption", () -> browse(-1)).setEnabled(fixes.size() > 1);
        button(header, "Next", "nextOption", () -> browse(1)).setEnabled(fixes.size() > 1);
        button(header, "Accept", "accept", this::accept);
        button(header, "Ignore", "dismiss", this::ignore);
    }

    /** Empty if it changes none. */
    private static String otherFiles(Fix fix) {
        int more = fix.others().size() - NAMED_FILES;
        return fix.others().isEmpty()
                ? ""
                : fix.others().stream()
                        .limit(NAMED_FILES)
                        .map(edit -> edit.file().name())
                        .collect(Collectors.joining(", ", "Also changes ", more > 0 ? " and " + more + " more" : ""));
    }

    private static Button button(Composite parent, String text, String command, Runnable action) {
        Button button = new Button(parent, SWT.PUSH);
        button.setText(text);
        button.addListener(SWT.Selection, event -> UiJobs.showingRefusals(action));
        // The keys are known only once this editor's context is active.
        button.addListener(
                SWT.MouseEnter,
                event -> button.setToolTipText(PlatformUI.getWorkbench()
                        .getService(IBindingService.class)
                        .getBestActiveBindingFormattedFor(Commands.PREFIX + command)));
        return button;
    }

    /** On the side that can be changed, where Eclipse would choose the left one. */
    @Override
    public boolean setFocus2() {
        return contents.flatMap(OptionsInput::editableText)
                .map(Control::setFocus)
                .orElseGet(super::setFocus2);
    }

    private static Optional<Control> editableText(Control control) {
        if (control instanceof StyledText text) {
            return Optional.of(control).filter(unused -> text.getEditable() && text.getCharCount() > 0);
        }
        return control instanceof Composite parent
                ? Stream.of(parent.getChildren())
                        .flatMap(child -> editableText(child).stream())
                        .findFirst()
                : Optional.empty();
    }

    /** An outline of one small change would only take room. */
    @Override
    public @Nullable Viewer findStructureViewer(Viewer old, ICompareInput input, Composite parent) {
        return null;
    }

    /** Only Accept applies an option; Save All must not. */
    @Override
    public boolean isDirty() {
        return false;
    }

    @Override
    public boolean isSaveNeeded() {
        return false;
    }

    @Override
    public Image getTitleImage() {
        return Icon.PREVIEW.image();
    }

    private static final class Comparison extends DiffNode {
        Comparison(CompareSide now, CompareSide proposal) {
            super(null, Differencer.CHANGE, null, now, proposal);
        }

        void show(CompareSide proposal) {
            setRight(proposal);
            fireChange();
        }
    }
}
