package dev.coedpilot.engine.pattern;

import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.index.Term;
import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds lines of the same shape as an edit's, and makes the same edit there with their names and indentation.
 *
 * @param example the lines to look for, moved with the replacement to the left edge
 * @param changed the part of them to replace; empty for an insertion beside them
 */
record SameLines(List<String> example, LineRange changed, List<String> replacement, List<Term> anchors)
        implements Rule {
    /** Two, since a copy may differ in the rarest name. */
    private static final int ANCHORS = 2;

    /** One rule for the changed lines, or for an insertion one for each neighbour that has a name. */
    static List<SameLines> of(Change change, ToDoubleFunction<Term> rarity) {
        List<Optional<SameLines>> rules = new ArrayList<>();
        if (change.before().isEmpty()) {
            List<String> above = change.above();
            for (int first = above.size() - 1; first >= 0 && rules.isEmpty(); first--) {
                if (!Names.in(above.subList(first, first + 1)).isEmpty()) {
                    List<String> lines = above.subList(first, above.size());
                    rules.add(of(lines, LineRange.gapBefore(lines.size()), change.after(), rarity));
                }
            }
            List<String> below = change.below();
            for (int last = 0; last < below.size(); last++) {
                if (!Names.in(below.subList(last, last + 1)).isEmpty()) {
                    rules.add(of(below.subList(0, last + 1), LineRange.gapBefore(0), change.after(), rarity));
                    break;
                }
            }
        } else if (change.before().size() <= Site.REACH) {
            rules.add(of(change.before(), new LineRange(0, change.before().size()), change.after(), rarity));
        }
        return rules.stream().flatMap(Optional::stream).toList();
    }

    private static Optional<SameLines> of(
            List<String> example, LineRange changed, List<String> replacement, ToDoubleFunction<Term> rarity) {
        List<Term> anchors = Names.in(example).stream()
                .map(Term::name)
                .sorted(Comparator.comparingDouble(rarity).reversed())
                .limit(ANCHORS)
                .toList();
        String indentation = Stream.concat(example.stream(), replacement.stream())
                .filter(line -> !line.isBlank())
                .map(Layout::indentation)
                .min(Comparator.comparingInt(String::length))
                .orElse("");
        return anchors.isEmpty()
                ? Optional.empty()
                : Optional.of(new SameLines(
                        Layout.reindented(example, indentation, ""),
                        changed,
                        Layout.reindented(replacement, indentation, ""),
                        anchors));
    }

    private static String indentation(List<String> lines) {
        return lines.stream()
                .filter(line -> !line.isBlank())
                .findFirst()
                .map(Layout::indentation)
                .orElse("");
    }

    @Override
    public Rewrite.Kind kind() {
        return changed.isEmpty() ? Rewrite.Kind.SAME_INSERTION : Rewrite.Kind.SAME_LINES;
    }

    @Override
    public List<Match> matches(Site site) {
        TokenizedLines wanted = TokenizedLines.of(example);
        List<String> tokens = wanted.texts(new TokenizedLines.Span(0, wanted.size()));
        List<Match> matches = new ArrayList<>();
        int lastStart = Math.min(site.line(), site.text().size() - example.size());
        for (int start = Math.max(site.line() - example.size() + 1, 0); start <= lastStart; start++) {
            LineRange lines = new LineRange(start, start + example.size());
            LineRange place = changed.movedBy(start);
            Analogy.between(tokens, site.code().texts(site.code().spanOf(lines)))
                    .filter(analogy -> hasSameBlankLines(site.text().lines(lines)))
                    .map(analogy -> Layout.reindented(
                            analogy.applyTo(replacement),
                            indentation(example),
                            indentation(site.text().lines(lines))))
                    .filter(written -> !changed.isEmpty() || !isThere(written, site.text(), place))
                    .ifPresent(written -> matches.add(Match.ofLines(site.text(), place, written)));
        }
        return matches;
    }

    private boolean hasSameBlankLines(List<String> lines) {
        return IntStream.range(0, lines.size())
                .allMatch(line -> lines.get(line).isBlank() == example.get(line).isBlank());
    }

    /** Whether the longest of the lines stands near the place already. */
    static boolean isThere(List<String> lines, Text text, LineRange place) {
        String longest = lines.stream()
                .map(String::strip)
                .max(Comparator.comparingInt(String::length))
                .orElse("");
        int reach = lines.size() + 2;
        return text.lines(text.clamp(place.start() - reach, place.end() + reach)).stream()
                .anyMatch(line -> line.strip().equals(longest));
    }
}
