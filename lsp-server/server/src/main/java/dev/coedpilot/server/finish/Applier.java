package dev.coedpilot.server.finish;

import dev.coedpilot.engine.symbols.Findings;
import dev.coedpilot.engine.symbols.KnownPlace;
import dev.coedpilot.engine.symbols.rules.CompilerError;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.engine.workspace.Snapshot;
import dev.coedpilot.server.patch.PatchWriter;
import dev.coedpilot.server.patch.Plan;
import dev.coedpilot.server.patch.PlannedFix;
import dev.coedpilot.server.patch.ShutdownHook;
import dev.coedpilot.server.patch.WorkingFiles;
import dev.coedpilot.server.report.LineNumbers;
import dev.coedpilot.server.report.Printable;
import dev.coedpilot.server.report.Remarks;
import dev.coedpilot.server.report.Results;
import dev.coedpilot.server.verify.Verification;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** Writes a plan, has the user's build check it, and says what is left. */
public record Applier(
        KnownWork known, WorkingFiles files, Optional<Verification> verification, Consumer<String> notes) {
    /** @throws BadInputException if nothing could be written, or the build could not check it */
    public void apply(Plan plan) {
        PatchWriter.write(files.top(), files.updates(Plan.NOTHING, plan));
        List<CompilerError> errors = known.input().errors();
        Verification.Outcome outcome = verification
                .filter(unused -> !plan.isEmpty())
                .map(build -> check(build, plan))
                .orElseGet(() -> new Verification.Outcome(plan, errors, Optional.empty()));
        Plan kept = outcome.kept();
        notes.accept(
                kept.fixes().isEmpty()
                        ? "No fix was applied."
                        : "Applied "
                                + Printable.count(
                                        kept.fixes().stream()
                                                .mapToInt(PlannedFix::places)
                                                .sum(),
                                        "suggestion")
                                + " to "
                                + Printable.count(kept.changes().files().size(), "file") + ".");
        kept.newPaths().forEach((path, newPath) -> notes.accept("Renamed " + path + " to " + newPath + "."));
        tellWhatIsLeft(
                known.at(kept.appliedTo(files.snapshot()), outcome.errors()).find());
        if (outcome.failure().isPresent()) {
            throw new BadInputException(
                    outcome.failure().get() + (kept.isEmpty() ? "" : ". What was written is not verified."));
        }
    }

    private Verification.Outcome check(Verification build, Plan written) {
        ShutdownHook hook = new ShutdownHook(() -> notes.accept("Interrupted. What was written is not verified."));
        try {
            return build.check(written, files, known.input().errors(), this::unresolvedIn);
        } finally {
            hook.close();
        }
    }

    private List<Place> unresolvedIn(Snapshot project) {
        return known.at(project, List.of()).find().places().stream()
                .filter(place -> place.fix().isEmpty())
                .map(KnownPlace::place)
                .toList();
    }

    private void tellWhatIsLeft(Findings findings) {
        Results left = Results.of(findings, fix -> Optional.empty(), OptionalInt.empty());
        List<String> unwritten = left.knownWithFix().stream()
                .map(each -> LineNumbers.name(each.place()))
                .toList();
        if (!unwritten.isEmpty()) {
            notes.accept("Still to change: " + Printable.some(unwritten) + ".");
        }
        Remarks.readOnlyUses(left).forEach(notes);
        Remarks.whatIsLeft(left).forEach(notes);
    }
}
