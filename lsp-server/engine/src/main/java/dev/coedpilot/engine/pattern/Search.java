package dev.coedpilot.engine.pattern;

import dev.coedpilot.engine.history.FileAffinity;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.index.NameIndex;
import dev.coedpilot.engine.index.NameIndex.Occurrences;
import dev.coedpilot.engine.index.Term;
import dev.coedpilot.engine.text.Lexer;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.text.Token;
import dev.coedpilot.engine.text.TopK;
import dev.coedpilot.engine.workspace.Scope;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Tries rules on the lines that hold their anchors, nearest to the edits first. */
final class Search {
    /** For one rule. A name on more lines than this tells little about any of them. */
    private static final int MAX_SITES = 150;

    private static final int MAX_MATCHES = 2 * MAX_SITES;

    /** For a rule without an anchor. */
    private static final int MAX_SCANNED_LINES = 3000;

    private final PredictionInput input;
    private final Function<Term, Occurrences> index;
    private final Comparator<String> nearestFirst;
    private final Map<String, Map<Integer, List<Token>>> lexed = new HashMap<>();

    record Found(String path, Match match, Surroundings surroundings) {}

    Search(PredictionInput input, Function<Term, Occurrences> index, Scope scope) {
        this.input = input;
        this.index = index;
        FileAffinity affinity = new FileAffinity(input.recentEdits(), input.snapshot());

        nearestFirst = Comparator.<String, Boolean>comparing(path -> !scope.contains(path))
                .thenComparingDouble(path -> -affinity.of(path))
                .thenComparing(Comparator.naturalOrder());
    }

    /** @param homes the files of the rule's examples */
    List<Found> find(Rule rule, Set<String> homes) {
        Set<Found> found = new LinkedHashSet<>();
        if (rule.anchors().isEmpty()) {
            homes.forEach(path -> IntStream.range(
                            0, Math.min(input.snapshot().text(path).size(), MAX_SCANNED_LINES))
                    .filter(line -> rule.mayStartIn(input.snapshot().text(path).line(line)))
                    .limit(MAX_SITES)
                    .takeWhile(line -> found.size() < MAX_MATCHES)
                    .forEach(line -> tryAt(rule, path, line, found)));
        }
        for (Term anchor : rule.anchors()) {
            Map<String, int[]> lines = index.apply(anchor).linesByPath();
            int room = MAX_SITES;
            // Each file has a site, so no more files than that can be reached.
            for (String path : TopK.of(lines.keySet(), nearestFirst, MAX_SITES)) {
                for (int line : lines.getOrDefault(path, new int[0])) {
                    if (room-- <= 0 || found.size() >= MAX_MATCHES) {
                        break;
                    }
                    tryAt(rule, path, line, found);
                }
            }
        }
        return List.copyOf(found);
    }

    private void tryAt(Rule rule, String path, int line, Set<Found> found) {
        Text text = input.snapshot().text(path);
        LineRange around = text.clamp(line - Site.REACH, line + Site.REACH + 1);
        Map<Integer, List<Token>> known = lexed.computeIfAbsent(path, unused -> new HashMap<>());
        List<Token> tokens = new ArrayList<>();
        for (int near = around.start(); near < around.end(); near++) {
            tokens.addAll(known.computeIfAbsent(
                    near,
                    number -> text.line(number).length() > NameIndex.MAX_LINE_LENGTH
                            ? List.of()
                            : Lexer.tokens(text.line(number), number)));
        }
        TokenizedLines code = new TokenizedLines(text.lines(around), around.start(), tokens);
        for (Match match : rule.matches(new Site(path, text, line, code, new Calls(input, path)))) {
            // A line too long to read has no tokens, so a match across it would lose it.
            if (text.lines(new LineRange(match.startLine(), match.endLine() + 1)).stream()
                    .allMatch(covered -> covered.length() <= NameIndex.MAX_LINE_LENGTH)) {
                TokenizedLines.Span span = new TokenizedLines.Span(
                        code.indexAt(match.startLine(), match.startColumn()),
                        code.indexAt(match.endLine(), match.endColumn()));
                found.add(new Found(path, match, Surroundings.of(code, span)));
            }
        }
    }
}
