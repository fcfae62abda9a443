package dev.coedpilot.server.session.project;

import dev.coedpilot.engine.symbols.rules.CompilerError;
import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The compiler's errors that may come from the user's edits. */
final class Problems {
    private static final int MAX_IN_FILE = 50;

    private final Map<String, Report> reports = new HashMap<>();

    /** @param old the messages that were there before the edits */
    private record Report(Text text, List<Problem> problems, Set<String> old) {}

    /**
     * Tells whether they differ from the last report.
     *
     * @param hasEdits whether there is an edit that could have caused them
     */
    boolean report(String path, Text text, List<Problem> problems, boolean hasEdits) {
        Report earlier = reports.remove(path);
        List<Problem> kept = problems.stream()
                .filter(problem -> problem.line() >= 0 && problem.line() < text.size())
                .limit(MAX_IN_FILE)
                .toList();
        // Many compilers clear a file's errors before they report them again, so an empty report keeps the old ones
        // known.
        Set<String> old = !hasEdits && !kept.isEmpty() ? messages(kept) : earlier == null ? Set.of() : earlier.old();
        if (!kept.isEmpty() || !old.isEmpty()) {
            reports.put(path, new Report(text, kept, old));
        }
        return !kept.equals(earlier == null ? List.of() : earlier.problems());
    }

    /** None of those reported so far counts any more. */
    void retire() {
        reports.replaceAll((path, report) -> new Report(report.text(), report.problems(), messages(report.problems())));
    }

    /** Where the lines of the new ones are now, unless they have changed. */
    List<CompilerError> in(Snapshot snapshot) {
        reports.keySet().retainAll(snapshot.files().keySet());
        List<CompilerError> errors = new ArrayList<>();
        reports.forEach((path, report) -> {
            Diff diff = Diff.between(report.text(), snapshot.text(path));
            report.problems().stream()
                    .filter(problem -> !report.old().contains(problem.message()))
                    .forEach(problem -> diff.follow(new LineRange(problem.line(), problem.line() + 1))
                            .ifPresent(line -> errors.add(new CompilerError(path, line.start(), problem.message()))));
        });
        return errors;
    }

    private static Set<String> messages(List<Problem> problems) {
        return problems.stream().map(Problem::message).collect(Collectors.toSet());
    }
}
