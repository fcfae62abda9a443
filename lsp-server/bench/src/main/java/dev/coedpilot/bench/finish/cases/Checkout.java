package dev.coedpilot.bench.finish.cases;

import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Sources;
import dev.coedpilot.engine.text.Text;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A project's clean files, and a parser for any state of them. */
public record Checkout(Map<String, Text> files, Dialect dialect, Sources sources) {
    int fingerprint() {
        return files.entrySet().stream()
                .filter(file -> dialect.isOf(file.getKey()))
                .mapToInt(file -> (file.getKey() + file.getValue().content()).hashCode())
                .sum();
    }

    public Optional<SourceFile> parse(Map<String, Text> state, String path) {
        return Optional.ofNullable(state.get(path)).flatMap(text -> sources.parse(path, text));
    }

    /** Those of a state's files that have a word. */
    static Set<String> pathsWith(Map<String, Text> state, String word) {
        Pattern whole = word(word);
        return state.entrySet().stream()
                .filter(file -> file.getValue().lines().stream()
                        .anyMatch(line ->
                                line.contains(word) && whole.matcher(line).find()))
                .map(Map.Entry::getKey)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    public static Pattern word(String word) {
        return Pattern.compile("(?<![\\w$])" + Pattern.quote(word) + "(?![\\w$])");
    }
}
