package dev.coedpilot.syntax.java;

import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.syntax.java.ecj.Analysis;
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

    private static String keyOf(Analysis.Problem problem, SourceFile file) {
        return problem.id() + " "
                + file.content(file.wholeLines(Span.at(
                                Math.min(problem.span().start(), file.content().length() - 1))))
                        .strip();
    }
}
