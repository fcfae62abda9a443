package dev.coedpilot.eclipse.ui;

import static java.util.Objects.requireNonNullElse;

import dev.coedpilot.eclipse.core.Client;
import dev.coedpilot.eclipse.core.PredictionService;
import dev.coedpilot.eclipse.core.apply.FixesChange;
import dev.coedpilot.eclipse.core.model.FileEdit;
import dev.coedpilot.eclipse.core.model.Fix;
import dev.coedpilot.eclipse.core.model.Location;
import dev.coedpilot.eclipse.core.model.Preview;
import dev.coedpilot.eclipse.core.model.PriorEdit;
import dev.coedpilot.eclipse.core.model.Refusal;
import java.lang.reflect.InvocationTargetException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.compare.CompareUI;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ILog;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.core.runtime.jobs.ISchedulingRule;
import org.eclipse.jface.operation.IRunnableWithProgress;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.progress.IProgressService;

/** What the user can do with a location, from wherever they ask for it. */
public final class Workflow {
    private final Client client;
    private final PredictionService predictions;
    private final Reviews reviews;

    /** Whether the user has asked for a list, which each accepted fix then renews. */
    private boolean isListing;

    private String visited = "";

    Workflow(Client client) {
        this.client = client;
        predictions = client.predictions();
        reviews = new Reviews(this, client.reviewService());
    }

    public Client client() {
        return client;
    }

    Reviews reviews() {
        return reviews;
    }

    void visit(Location location, boolean activate) {
        visited = location.id();
        Editors.show(location, activate);
    }

    /** Of several on a line it is the one that the user went to, or else one with a fix. */
    Optional<Location> locationAt(Editors.Caret caret) {
        return client.locations().stream()
                .filter(caret::isOn)
                .min(Comparator.comparing((Location location) -> !location.id().equals(visited))
                        .thenComparing(Location::lacksFix));
    }

    void predict(String description) {
        isListing = true;
        UiJobs.run(
                "Predicting the next edits",
                monitor -> {
                    predictions.predict(description, monitor);
                    return client.locations();
                },
                locations -> {
                    isListing = !locations.isEmpty();
                    Editors.showStatus(isListing ? "" : "CoEdPilot sees nothing more to change.");
                });
    }

    void reset() {
        isListing = false;
        UiJobs.run("Forgetting the prior edits", predictions::reset);
    }

    void forget(List<PriorEdit> edits) {
        UiJobs.run("Forgetting a prior edit", monitor -> edits.forEach(edit -> predictions.forget(edit, monitor)));
    }

    public void dismiss(List<Location> locations) {
        UiJobs.run(
                "Dismissing a suggestion",
                monitor -> locations.forEach(location -> predictions.dismiss(location, monitor)));
    }

    public void preview(Location location) {
        preview(OptionsInput.Subject.of(location), monitor -> {
            if (location.lacksFix()) {
                throw noFix(location);
            }
            return predictions.fixes(location, monitor);
        });
    }

    void preview(Editors.Caret lines) {
        preview(
                OptionsInput.Subject.NONE,
                monitor -> predictions.fixes(lines.file(), lines.firstLine(), lines.lastLine(), monitor));
    }

    private void preview(OptionsInput.Subject subject, Function<IProgressMonitor, List<Fix>> options) {
        UiJobs.run("Writing options", options, fixes -> {
            if (fixes.isEmpty()) {
                throw new Refusal("CoEdPilot has no edit to suggest for these lines.");
            }
            CompareUI.openCompareEditor(new OptionsInput(this, subject, fixes));
        });
    }

    /** Applies the very option that the user has read. */
    public void accept(Location location, Preview option) {
        UiJobs.run(
                "Applying a fix",
                monitor -> List.of(fix(location, Optional.of(option), monitor)),
                this::applyOrPreview);
    }

    public void acceptBest(List<Location> locations) {
        UiJobs.run("Applying fixes", monitor -> bestFixes(locations, monitor), this::applyOrPreview);
    }

    void acceptBestAfterPreview(List<Location> locations) {
        UiJobs.run("Gathering fixes", monitor -> bestFixes(locations, monitor), this::previewAndApply);
    }

    /** A list of quick fixes cannot tell that one changes other files, and that never happens unseen. */
    private void applyOrPreview(List<Fix> fixes) {
        if (fixes.stream().allMatch(fix -> fix.others().isEmpty())) {
            apply(fixes);
        } else {
            previewAndApply(fixes);
        }
    }

    private void previewAndApply(List<Fix> fixes) {
        FixesChange change = change(fixes);
        try {
            change.obstacle().ifPresent(obstacle -> {
                throw new Refusal(obstacle);
            });
        } catch (CoreException e) {
            throw failure(e);
        }
        if (PreviewWizard.open(change)) {
            apply(change);
        }
    }

    /** Throws a {@link Refusal} unless it has applied all. */
    void apply(List<Fix> fixes) {
        apply(change(fixes));
    }

    private void apply(FixesChange change) {
        try {
            ISchedulingRule rule = change.rule();
            if (rule == null) {
                change.apply(new NullProgressMonitor());
            } else {
                IProgressService progress = PlatformUI.getWorkbench().getProgressService();
                progress.runInUI(progress, new WorkbenchRunnable(change), rule);
            }
        } catch (InvocationTargetException e) {
            throw failure(requireNonNullElse(e.getCause(), e));
        } catch (CoreException e) {
            throw failure(e);
        } catch (InterruptedException cancelled) {
            throw new Refusal("It was cancelled, so nothing was applied.", cancelled);
        }
        renewList();
    }

    private record WorkbenchRunnable(FixesChange change) implements IRunnableWithProgress {
        @Override
        public void run(IProgressMonitor monitor) throws InvocationTargetException {
            try {
                // Cancelling halfway would leave some files changed.
                change.apply(new NullProgressMonitor());
            } catch (CoreException e) {
                throw new InvocationTargetException(e);
            }
        }
    }

    private static Refusal failure(Throwable cause) {
        if (cause instanceof Refusal refusal) {
            return refusal;
        }
        ILog.of(Workflow.class).error("CoEdPilot could not apply a fix", cause);
        return new Refusal("The fix failed: " + cause.getMessage(), cause);
    }

    private void renewList() {
        if (isListing) {
            predict(client.description());
        }
    }

    private static FixesChange change(List<Fix> fixes) {
        for (FileEdit edit : fixes.stream().flatMap(fix -> fix.edits().stream()).toList()) {
            if (Editors.hidesUnsavedText(edit.file())) {
                throw new Refusal(edit.file().name()
                        + " has unsaved changes in an editor that CoEdPilot cannot follow. Save it first.");
            }
        }
        return new FixesChange(fixes.size() == 1 ? "CoEdPilot Fix" : fixes.size() + " CoEdPilot Fixes", fixes);
    }

    private static Refusal noFix(Location comment) {
        return new Refusal("This review comment has no fix.\n" + comment.reason());
    }

    /** Review comments that have none are passed over, unless there is nothing else. */
    private List<Fix> bestFixes(List<Location> locations, IProgressMonitor monitor) {
        if (locations.stream().allMatch(Location::lacksFix)) {
            throw locations.size() == 1
                    ? noFix(locations.get(0))
                    : new Refusal("None of these " + Reviews.count(locations.size()) + " has a fix.");
        }
        return locations.stream()
                .filter(location -> !location.lacksFix())
                .map(location -> fix(location, location.previews().stream().findFirst(), monitor))
                .toList();
    }

    private Fix fix(Location location, Optional<Preview> read, IProgressMonitor monitor) {
        return predictions.fixes(location, monitor).stream()
                .filter(fix -> read.map(fix.preview()::equals).orElse(true))
                .findFirst()
                .orElseThrow(() -> read.isPresent()
                        ? Refusal.changedOrRevised(location.file())
                        : new Refusal("CoEdPilot has no edit to suggest for "
                                + location.file().name() + ":"
                                + (location.span().firstLine() + 1) + ", so nothing was applied."));
    }
}
