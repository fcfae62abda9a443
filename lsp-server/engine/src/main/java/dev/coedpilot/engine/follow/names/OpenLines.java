package dev.coedpilot.engine.follow.names;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Searches the lines of a file that the user has not just written, apart from its imports. */
final class OpenLines {
    /** A name on more lines than this tells nothing about one of them. */
    private static final int COMMON = 8;

    /** Shorter lines, such as {@code return nil}, repeat by chance. */
    private static final int TELLING_LENGTH = 16;

    private final EditedFile file;
    private final Code code;
    private @Nullable Map<String, List<Node>> byName;
    private @Nullable Map<String, List<Integer>> byText;

    OpenLines(EditedFile file) {
        this.file = file;
        code = file.now();
    }

    private Map<String, List<Node>> byName() {
        if (byName == null) {
            byName = code.file().root().subtree(node -> !code.file().language().isImport(node)).stream()
                    .filter(node -> node.isName() && !file.isEdited(code.lineOf(node)))
                    .collect(Collectors.groupingBy(Node::text, LinkedHashMap::new, Collectors.toList()));
        }
        return byName;
    }

    private Stream<Node> nodes(String name, Span within) {
        return byName().getOrDefault(name, List.of()).stream().filter(node -> within.contains(node.span()));
    }

    /** From the top down. Lines that follow each other are one place. */
    Stream<Place> with(String name, Span within, Predicate<Node> condition) {
        return runs(
                        nodes(name, within)
                                .filter(condition)
                                .map(code::lineOf)
                                .distinct()
                                .toList(),
                        0)
                .stream()
                .map(code::place);
    }

    private static List<LineRange> runs(List<Integer> topDown, int slack) {
        List<LineRange> runs = new ArrayList<>();
        for (int line : topDown) {
            boolean continues =
                    !runs.isEmpty() && line <= runs.get(runs.size() - 1).end() + slack;
            runs.add(new LineRange(continues ? runs.remove(runs.size() - 1).start() : line, line + 1));
        }
        return runs;
    }

    Optional<String> nameLike(String name, Span within) {
        return Likeness.closest(
                name,
                byName().keySet().stream()
                        .filter(other -> nodes(other, within).findAny().isPresent())
                        .toList(),
                Function.identity());
    }

    /** The whole expressions with this text. */
    Stream<Span> copiesOf(String value, Span within) {
        return code.file().occurrences(value).stream().filter(span -> {
            Node first = code.file().root().at(span.start());
            return within.contains(span)
                    && !file.isEdited(code.lineOf(first))
                    && !code.isInImport(span.start())
                    && !code.followsDot(first)
                    && Stream.concat(Stream.of(first), first.ancestors())
                            .filter(node -> node.span().equals(span))
                            .anyMatch(
                                    node -> node.isString() || first.ancestors().noneMatch(Node::isString));
        });
    }

    /** Those with the most and the rarest of some names first. */
    Stream<Place> sharingNames(Set<String> names, Span within) {
        Map<Integer, Double> scores = new TreeMap<>();
        for (String name : new TreeSet<>(names)) {
            List<Integer> lines =
                    nodes(name, within).map(code::lineOf).distinct().toList();
            if (lines.size() <= COMMON) {
                lines.forEach(line -> scores.merge(line, 1.0 / lines.size(), Double::sum));
            }
        }
        return scores.entrySet().stream()
                .sorted(Map.Entry.<Integer, Double>comparingByValue().reversed())
                .map(each -> code.line(each.getKey()));
    }

    /** The runs of lines that hold a good part of a function's body, longest first. */
    Stream<Place> copiesOfBody(Declaration function) {
        if (byText == null) {
            byText = IntStream.range(0, code.text().size())
                    .filter(line -> !file.isEdited(line))
                    .boxed()
                    .collect(Collectors.groupingBy(this::essence));
        }
        Map<String, List<Integer>> lines = byText;
        LineRange own = code.lines(function.node());
        List<String> body = IntStream.range(code.lineOf(function.nameNode()) + 1, own.end())
                .mapToObj(this::essence)
                .toList();
        List<String> telling = body.stream()
                .filter(line -> line.length() >= TELLING_LENGTH)
                .distinct()
                .toList();
        List<Integer> copies = telling.stream()
                .flatMap(line -> lines.getOrDefault(line, List.of()).stream())
                .filter(line -> !own.contains(line))
                .sorted()
                .toList();
        ToLongFunction<LineRange> size =
                run -> copies.stream().filter(run::contains).count();
        if (telling.size() == 1 && copies.isEmpty()) {
            return copiesOf(telling.get(0), code.file().root().span()).map(span -> code.place(code.lines(span)));
        }
        return runs(copies, 4).stream()
                .filter(run -> 3 * size.applyAsLong(run) >= telling.size())
                .sorted(Comparator.comparingLong(size).reversed())
                .map(run -> code.place(widened(run, Set.copyOf(body))));
    }

    private LineRange widened(LineRange run, Set<String> body) {
        IntPredicate isCopy = line -> !file.isEdited(line)
                && !code.text().line(line).isBlank()
                && body.contains(essence(line))
                && Layout.depth(code.text().line(line))
                        >= Layout.depth(code.text().line(run.start()));
        int start = run.start();
        int end = run.end();
        while (start > 0 && isCopy.test(start - 1)) {
            start--;
        }
        while (end < code.text().size() && isCopy.test(end)) {
            end++;
        }
        return new LineRange(start, end);
    }

    /** What a function returns, the code that it came from used in some other way. */
    private String essence(int line) {
        String text = code.text().line(line).strip();
        return text.substring(
                text.startsWith("return ") ? "return ".length() : 0,
                text.length() - (text.endsWith(";") && !text.equals("return ;") ? 1 : 0));
    }
}
