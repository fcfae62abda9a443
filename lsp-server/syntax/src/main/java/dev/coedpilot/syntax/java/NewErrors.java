package dev.coedpilot.syntax.java;

import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.syntax.java.ecj.Analysis.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The compiler's errors that a file did not have before. */
final class NewErrors {
    private final Meanings before;
    private final Meanings now;
    private final Map<SourceFile, List<Problem>> found = new HashMap<>();

    NewErrors(Meanings before, Meanings now) {
        this.before = before;
        this.now = now;
    }

    List<Problem> in(SourceFile file, Span span) {
        return found.computeIfAbsent(file, this::find).stream()
                .filter(problem -> span.contains(problem.span().start()))
                .toList();
    }

    private List<Problem> find(SourceFile file) {
        List<Problem> problems = now.analysis(file).problems();
        if (problems.isEmpty()) {
            return problems;
        }
        Set<String> old = before.codebase().file(file.path()).stream()
                .flatMap(then -> before.analysis(then).problems().stream().map(problem -> keyOf(problem, then)))
                .collect(Collectors.toSet());
        return problems.stream()
                .filter(problem -> !old.contains(keyOf(problem, file)))
                .toList();
    }

    /** By its own code, not its line's: an absent library's error stays old when that line is edited. */
    private static String keyOf(Problem problem, SourceFile file) {
        int end = Math.min(problem.span().end(), file.content().length());
        return problem.id() + " "
                + file.content().substring(Math.min(problem.span().start(), end), end);
    }
}
