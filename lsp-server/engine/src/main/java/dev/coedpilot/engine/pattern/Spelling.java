package dev.coedpilot.engine.pattern;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A name as words, in a style such as {@code camelCase} or {@code UPPER_SNAKE}. */
final class Spelling {
    private static final Pattern WORD = Pattern.compile("\\p{Lu}+(?!\\p{Ll})|\\p{Lu}?[\\p{Ll}\\p{Lo}]+|\\p{N}+");

    private Spelling() {}

    /** As written. Unlike the index's words, these include digits and single letters. */
    static List<String> words(String name) {
        return WORD.matcher(name).results().map(MatchResult::group).toList();
    }

    /**
     * The name with a run of words replaced by others in the name's own style; empty if it lacks that run.
     *
     * @param prefersSnake the style for a name of one lower-case word, which shows none of its own
     */
    static Optional<String> replace(String name, List<String> old, List<String> replacement, boolean prefersSnake) {
        List<MatchResult> words = WORD.matcher(name).results().toList();
        for (int first = 0; first + old.size() <= words.size(); first++) {
            List<MatchResult> run = words.subList(first, first + old.size());
            if (IntStream.range(0, old.size())
                    .allMatch(index -> run.get(index).group().equalsIgnoreCase(old.get(index)))) {
                boolean isSnake = words.size() > 1
                        ? name.substring(words.get(0).end()).contains("_")
                        : prefersSnake && name.equals(lower(name));
                return Optional.of(name.substring(0, run.get(0).start())
                        + styled(replacement, name, run.get(0).group(), isSnake)
                        + name.substring(run.get(run.size() - 1).end()));
            }
        }
        return Optional.empty();
    }

    private static String styled(List<String> words, String name, String firstReplaced, boolean isSnake) {
        if (name.length() > 1 && name.equals(name.toUpperCase(Locale.ROOT))) {
            return String.join("_", words).toUpperCase(Locale.ROOT);
        }
        boolean startsUpper = Character.isUpperCase(firstReplaced.charAt(0));
        if (isSnake && !startsUpper) {
            return lower(String.join("_", words));
        }
        boolean shouts = words.stream().allMatch(word -> word.equals(word.toUpperCase(Locale.ROOT)));
        StringBuilder camel = new StringBuilder();
        for (String word : words) {
            camel.append(camel.isEmpty() && !startsUpper ? lower(word) : capitalised(shouts ? lower(word) : word));
        }
        return camel.toString();
    }

    private static String capitalised(String word) {
        return word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1);
    }

    static String lower(String word) {
        return word.toLowerCase(Locale.ROOT);
    }
}
