package dev.coedpilot.engine.review.llm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.review.Subtokens;
import dev.coedpilot.engine.text.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Examples to retrieve by intention and comment, ranked by BM25. */
public final class Examples {
    private static final double SATURATION = 1.2;
    private static final double LENGTH_WEIGHT = 0.75;

    private final Map<Example, List<String>> keys = new LinkedHashMap<>();
    private final Map<String, Integer> holders = new HashMap<>();

    /** The built-in ones and these. */
    public Examples(List<Example> more) {
        Stream.concat(more.stream(), builtIn())
                .filter(Example::fitsAPrompt)
                .forEach(example -> keys.put(example, key(example.intention(), example.comment())));
        keys.values().forEach(key -> Set.copyOf(key).forEach(word -> holders.merge(word, 1, Integer::sum)));
    }

    /** Each is a comment over a diff, and a blank line ends it. */
    private static Stream<Example> builtIn() {
        try (InputStream in = requireNonNull(Examples.class.getResourceAsStream("examples.txt"))) {
            return Stream.of(new String(in.readAllBytes(), UTF_8).split("\\R\\R"))
                    .map(entry -> entry.lines().toList())
                    .map(rows -> Example.of(rows.get(0), side(rows, "+"), side(rows, "-")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Text side(List<String> rows, String without) {
        return new Text(rows.stream()
                .skip(1)
                .filter(row -> !row.startsWith(without))
                .map(row -> row.substring(1))
                .toList());
    }

    private static List<String> key(String intention, String comment) {
        return Subtokens.of(intention + " " + comment).all().stream()
                .filter(piece -> Character.isLetter(piece.charAt(0)))
                .toList();
    }

    /** The most alike first. */
    public List<Example> like(String intention, String comment, int count) {
        Set<String> query = new TreeSet<>(key(intention, comment));
        double meanLength =
                keys.values().stream().mapToInt(List::size).average().orElse(1);
        return keys.entrySet().stream()
                .map(entry -> Map.entry(entry.getKey(), score(query, entry.getValue(), meanLength)))
                .sorted(Map.Entry.<Example, Double>comparingByValue().reversed())
                .limit(count)
                .map(Map.Entry::getKey)
                .toList();
    }

    private double score(Set<String> query, List<String> key, double meanLength) {
        double damping = SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * key.size() / meanLength);
        return query.stream()
                .mapToDouble(word -> {
                    int count = Collections.frequency(key, word);
                    double rarity = Math.log((keys.size() + 1) / (holders.getOrDefault(word, 0) + 0.5));
                    return rarity * count / (count + damping);
                })
                .sum();
    }
}
