package dev.coedpilot.bench.finish;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.coedpilot.bench.client.ProjectCopy;
import dev.coedpilot.bench.finish.cases.CaseFile;
import dev.coedpilot.bench.finish.cases.CaseMaker;
import dev.coedpilot.bench.finish.cases.Checkout;
import dev.coedpilot.bench.finish.cases.EditCase;
import dev.coedpilot.bench.finish.cases.EditKind;
import dev.coedpilot.bench.finish.cases.Oracle;
import dev.coedpilot.bench.finish.check.Checker;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.engine.workspace.ProjectFolder;
import dev.coedpilot.syntax.Languages;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Makes cases, scores them, or both. */
@Command(
        name = "finish",
        description = "Edits declarations, and holds the known lane's flags and fixes against a compiler.",
        showDefaultValues = true)
public final class FinishCommand implements Callable<Integer> {
    @Parameters(paramLabel = "PROJECT", description = "A clean checkout, which is only read.")
    Path root = Path.of(".");

    @Mixin
    CheckerOptions compiler = new CheckerOptions();

    @Option(
            names = "--cases",
            paramLabel = "FILE",
            description = "Score the cases in this file. They are made first if it is missing.")
    @Nullable
    Path caseFile;

    @Option(names = "--make", description = "Only add cases to that file, until it has --count of the --kinds.")
    boolean onlyMakes;

    @Option(
            names = "--count",
            description = "How many cases to make, or at most to score; by default 40, or all of the file.")
    @Nullable
    Integer count;

    @Option(
            names = "--kinds",
            split = ",",
            paramLabel = "KIND",
            showDefaultValue = CommandLine.Help.Visibility.NEVER,
            description = "Only some of: ${COMPLETION-CANDIDATES}.")
    List<EditKind> kinds = List.of(EditKind.values());

    @Option(names = "--case", split = ",", paramLabel = "ID", description = "Score only these, such as rename_field-2.")
    List<String> ids = List.of();

    @Option(names = "--seed", description = "For the choice of declarations.")
    long seed = 1;

    @Option(
            names = "--whole",
            description = "Make cases that check every file, not only those that name the declaration or its owner.")
    boolean checksWhole;

    @Option(names = "--no-compiler", description = "Score the flags by what the cases have stored, and not the fixes.")
    boolean lacksCompiler;

    @Option(
            names = "--faults",
            paramLabel = "FILE",
            description = "Write every miss, wrong or unjudged flag, and error that is left.")
    @Nullable
    Path faults;

    @Option(
            names = "--keep",
            description = "Leave a git repository with the last case's edit uncommitted, and print its path.")
    boolean keepsCopy;

    @Spec
    @Nullable
    CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        if (!Files.isDirectory(root)) {
            throw new BadInputException("not a folder: " + root);
        }
        if ((onlyMakes && caseFile == null) || (count != null && count < 1)) {
            throw new BadInputException("--make needs --cases, and --count is at least 1");
        }
        Map<String, Text> files =
                new ProjectFolder(root.toRealPath()).scan(Cancellation.NEVER).files();
        Checkout checkout = new Checkout(files, compiler.dialect(files), Languages.sources());
        Optional<CaseFile> stored = caseFile != null && Files.exists(caseFile)
                ? Optional.of(CaseFile.read(caseFile, checkout))
                : Optional.empty();
        if (stored.isPresent() && !onlyMakes && lacksCompiler) {
            score(checkout, stored.get(), Optional.empty());
            return 0;
        }
        try (Checker checker = compiler.start(root, checkout)) {
            Oracle oracle = new Oracle(
                    checkout, checker, stored.map(CaseFile::cleanErrors).orElse(Map.of()));
            CaseFile cases = stored.isPresent() && !onlyMakes
                    ? stored.get()
                    : make(checkout, oracle, stored.map(CaseFile::cases).orElse(List.of()));
            if (!onlyMakes) {
                score(checkout, cases, lacksCompiler ? Optional.empty() : Optional.of(oracle));
            }
        }
        return 0;
    }

    /** Takes the kinds in turn, and leaves out one once no case of it was found. */
    private CaseFile make(Checkout checkout, Oracle oracle, List<EditCase> earlier) throws IOException {
        CaseMaker maker = new CaseMaker(checkout, oracle, seed, checksWhole);
        List<EditCase> cases = new ArrayList<>(earlier);
        List<EditKind> open = new ArrayList<>(kinds);
        while (!open.isEmpty()
                && cases.stream().filter(made -> kinds.contains(made.kind())).count() < requireNonNullElse(count, 40)) {
            EditKind kind = Collections.min(
                    open,
                    Comparator.comparingLong(each ->
                            cases.stream().filter(made -> made.kind() == each).count()));
            long start = System.nanoTime();
            Optional<EditCase> made = maker.make(kind, cases);
            if (made.isEmpty()) {
                open.remove(kind);
                progress("found no further case of " + kind, start);
                continue;
            }
            cases.add(made.get());
            progress(
                    made.get().id() + " " + made.get().summary() + "; "
                            + made.get().broken().size() + " broken",
                    start);
            if (caseFile != null) {
                CaseFile.of(checkout, oracle, cases).write(caseFile);
            }
        }
        return CaseFile.of(checkout, oracle, cases);
    }

    private void score(Checkout checkout, CaseFile file, Optional<Oracle> oracle) throws IOException {
        List<EditCase> cases = file.cases().stream()
                .filter(edit -> kinds.contains(edit.kind()) && (ids.isEmpty() || ids.contains(edit.id())))
                .limit(requireNonNullElse(count, Integer.MAX_VALUE))
                .toList();
        if (cases.isEmpty()) {
            throw new BadInputException("there is no such case");
        }
        List<CaseScore> scores = new ArrayList<>();
        for (EditCase edit : cases) {
            long start = System.nanoTime();
            LaneResult result = LaneResult.of(checkout, edit);
            CaseScore score = new Judge(checkout, file.checked(), oracle, edit, result).score();
            scores.add(score);
            progress(edit.id() + ": " + score.flagged() + " of " + edit.broken().size() + " flagged", start);
        }
        FinishReport report = new FinishReport(scores, oracle.isPresent());
        PrintWriter out = requireNonNull(spec).commandLine().getOut();
        report.lines().forEach(out::println);
        if (faults != null) {
            Files.write(faults, report.faults());
        }
        if (keepsCopy) {
            ProjectCopy copy = ProjectCopy.of(checkout.files());
            copy.change(checkout.files(), cases.get(cases.size() - 1).edited().over(checkout.files()));
            out.println("The edit is in " + copy.root());
        }
        out.flush();
    }

    private void progress(String news, long start) {
        PrintWriter err = requireNonNull(spec).commandLine().getErr();
        err.printf(Locale.ROOT, "%s (%.1f s)%n", news, (System.nanoTime() - start) / 1e9);
        err.flush();
    }
}
