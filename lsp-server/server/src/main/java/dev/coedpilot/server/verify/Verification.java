package dev.coedpilot.server.verify;

import dev.coedpilot.engine.symbols.KnownPlace;
import dev.coedpilot.engine.symbols.rules.CompilerError;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.engine.workspace.Snapshot;
import dev.coedpilot.server.patch.FileUpdate;
import dev.coedpilot.server.patch.PatchWriter;
import dev.coedpilot.server.patch.Plan;
import dev.coedpilot.server.patch.PlannedFix;
import dev.coedpilot.server.patch.WorkingFiles;
import dev.coedpilot.server.report.LineNumbers;
import dev.coedpilot.server.report.Printable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A build that has run once, and can tell what a plan does to its errors. */
public final class Verification {
    /** One bad fix can hide another's errors, and taking one back can break one that needed it. */
    private static final int MAX_RUNS = 4;

    private static final String PASSED_BEFORE = "the build passed before";

    private final BuildCommand build;
    private final Consumer<String> notes;
    private final List<CompilerError> printedFirst;

    /**
     * @param kept what is still written
     * @param errors those of the project with it
     * @param failure why that could not be checked
     */
    public record Outcome(Plan kept, List<CompilerError> errors, Optional<String> failure) {}

    /**
     * Runs the build for the first time.
     *
     * @throws BadInputException if it cannot start, takes too long, or fails with nothing that can be read
     */
    public Verification(BuildCommand build, Consumer<String> notes) {
        this.build = build;
        this.notes = notes;
        BuildCommand.Result first = build.run(notes);
        if (first.unreadable().isPresent()) {
            throw new BadInputException(first.unreadable().get());
        }
        printedFirst = first.errors();
    }

    /** Those of the first run. */
    public List<CompilerError> errorsIn(Snapshot project) {
        return ErrorPaths.within(project, build, printedFirst);
    }

    /** A sentence about the errors in files that hold no known place; empty if there are none. */
    public Optional<String> unrelated(List<CompilerError> errors, List<KnownPlace> places) {
        Set<String> broken = places.stream().map(known -> known.place().path()).collect(Collectors.toSet());
        List<String> others = errors.stream()
                .filter(error -> !broken.contains(error.path()))
                .map(Verification::place)
                .distinct()
                .toList();
        return others.isEmpty()
                ? Optional.empty()
                : Optional.of("`" + build.command() + "` reports errors in files with no known place: "
                        + Printable.some(others));
    }

    /**
     * Builds again after a plan was written, and takes back the fixes that added errors.
     *
     * @param before the errors of the files without the plan
     * @param stillBroken the known places of a project. An error there is their change's, and no fix's.
     */
    public Outcome check(
            Plan written, WorkingFiles files, List<CompilerError> before, Function<Snapshot, List<Place>> stillBroken) {
        Plan plan = written;
        for (int run = 0; run < MAX_RUNS; run++) {
            BuildCommand.Result result;
            try {
                result = build.run(notes);
            } catch (BadInputException e) {
                return new Outcome(plan, List.of(), Optional.ofNullable(e.getMessage()));
            }
            if (result.unreadable().isPresent()) {
                List<PlannedFix> suspects = before.isEmpty() ? plan.fixes() : List.of();
                return new Outcome(
                        takeBack(plan, blamed(suspects, PASSED_BEFORE), files), List.of(), result.unreadable());
            }
            Blame blame = new Blame(plan, files.snapshot(), before);
            List<CompilerError> errors = ErrorPaths.within(blame.after(), build, result.errors());
            List<CompilerError> added = added(errors, blame, stillBroken);
            Plan next = takeBack(plan, culprits(plan, added, blame, before.isEmpty()), files);
            if (next.equals(plan)) {
                tell(
                        errors,
                        added.stream()
                                .filter(error -> blame.causes(error).isEmpty())
                                .toList());
                return new Outcome(plan, errors, Optional.empty());
            }
            if (next.isEmpty()) {
                return new Outcome(next, before, Optional.empty());
            }
            plan = next;
        }
        if (before.isEmpty()) {
            return new Outcome(takeBack(plan, blamed(plan.fixes(), PASSED_BEFORE), files), List.of(), Optional.empty());
        }
        notes.accept("Fixes were taken back " + MAX_RUNS + " times, and what is left was not built again.");
        return new Outcome(plan, List.of(), Optional.empty());
    }

    private static List<CompilerError> added(
            List<CompilerError> errors, Blame blame, Function<Snapshot, List<Place>> stillBroken) {
        List<CompilerError> added = errors.stream().filter(blame::isNew).toList();
        List<Place> open = added.isEmpty() ? List.of() : stillBroken.apply(blame.after());
        return added.stream()
                .filter(error -> open.stream()
                        .noneMatch(place -> place.path().equals(error.path())
                                && place.range().contains(error.line())))
                .toList();
    }

    /** Each with the error that it is blamed for. */
    private static Map<PlannedFix, String> culprits(
            Plan plan, List<CompilerError> added, Blame blame, boolean passedBefore) {
        Map<PlannedFix, String> culprits = new LinkedHashMap<>();
        added.forEach(error -> blame.causes(error).forEach(fix -> culprits.putIfAbsent(fix, summary(error))));
        if (culprits.isEmpty() && !added.isEmpty() && passedBefore) {
            // Nothing was hidden, so one of them did it, and a guess is the likelier.
            List<PlannedFix> guesses =
                    plan.fixes().stream().filter(fix -> !fix.isKnown()).toList();
            return blamed(guesses.isEmpty() ? plan.fixes() : guesses, summary(added.get(0)));
        }
        return culprits;
    }

    private static Map<PlannedFix, String> blamed(List<PlannedFix> fixes, String why) {
        Map<PlannedFix, String> all = new LinkedHashMap<>();
        fixes.forEach(fix -> all.put(fix, why));
        return all;
    }

    /** Returns what stays written, which is all of a file that someone has changed since. */
    private Plan takeBack(Plan written, Map<PlannedFix, String> culprits, WorkingFiles files) {
        Plan wanted = written.without(culprits.keySet());
        // A project that built under its old file names needed the new ones only for the fixes.
        boolean undoesRenames =
                printedFirst.isEmpty() && !culprits.isEmpty() && wanted.fixes().isEmpty();
        Set<String> changed = files.updates(written, undoesRenames ? Plan.NOTHING : wanted).stream()
                .filter(file -> !file.isCurrentIn(files.top()))
                .map(FileUpdate::path)
                .collect(Collectors.toCollection(TreeSet::new));
        Map<PlannedFix, String> taken = new LinkedHashMap<>(culprits);
        taken.keySet()
                .removeIf(fix -> changed.contains(written.newPathOf(fix.place().path())));
        Map<String, String> newPaths = new HashMap<>(written.newPaths());
        newPaths.values().removeIf(path -> undoesRenames && !changed.contains(path));
        Plan kept = new Plan(written.without(taken.keySet()).fixes(), newPaths);
        PatchWriter.write(files.top(), files.updates(written, kept));
        changed.forEach(path -> notes.accept("A fix in " + path
                + " seems to add an error, but stays, as the file has changed since it was written."));
        taken.forEach((fix, why) -> notes.accept("Took back "
                + (fix.places() == 1
                        ? "the fix at " + LineNumbers.name(fix.place())
                        : fix.places() + " fixes in " + fix.place().path())
                + " (" + why + ")"));
        return kept;
    }

    private void tell(List<CompilerError> errors, List<CompilerError> unexplained) {
        notes.accept("`" + build.command() + "` "
                + (errors.isEmpty() ? "passes." : "still reports " + Printable.count(errors.size(), "error") + "."));
        if (!unexplained.isEmpty()) {
            notes.accept("No fix explains these new ones, which earlier errors may have hidden: "
                    + Printable.some(
                            unexplained.stream().map(Verification::summary).toList()));
        }
    }

    private static String summary(CompilerError error) {
        return place(error) + ": " + error.message().lines().limit(2).collect(Collectors.joining(", "));
    }

    private static String place(CompilerError error) {
        return error.path() + ":" + (error.line() + 1);
    }
}
