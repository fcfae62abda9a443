package dev.coedpilot.engine.follow.siblings;

import dev.coedpilot.engine.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** A way to write a name. Where the siblings allow several, the first is the likeliest. */
enum Spelling {
    SAME,
    CAPITALIZED,
    UNCAPITALIZED,
    CAMEL,
    PASCAL,
    SNAKE,
    UPPER_SNAKE,
    KEBAB,
    FLAT,
    UPPER_FLAT;

    /** @param name not empty */
    String of(String name) {
        return switch (this) {
            case SAME -> name;
            case CAPITALIZED -> upper(name.substring(0, 1)) + name.substring(1);
            case UNCAPITALIZED -> lower(name.substring(0, 1)) + name.substring(1);
            case CAMEL -> UNCAPITALIZED.of(PASCAL.of(name));
            case PASCAL -> words(name).stream().map(CAPITALIZED::of).collect(Collectors.joining());
            case SNAKE -> String.join("_", words(name));
            case UPPER_SNAKE -> upper(SNAKE.of(name));
            case KEBAB -> String.join("-", words(name));
            case FLAT -> String.join("", words(name));
            case UPPER_FLAT -> upper(FLAT.of(name));
        };
    }

    /** In lower case. */
    static List<String> words(String name) {
        return wordSpans(name).stream()
                .map(word -> lower(name.substring(word.start(), word.end())))
                .toList();
    }

    /** Runs of letters and digits, split where the case changes. Unlike the index's words, they leave nothing out. */
    static List<Span> wordSpans(String text) {
        List<Span> words = new ArrayList<>();
        int start = 0;
        for (int at = 0; at <= text.length(); at++) {
            boolean isInWord = at < text.length() && Character.isLetterOrDigit(text.charAt(at));
            if (!isInWord || (at > start && startsWord(text, at))) {
                if (at > start) {
                    words.add(new Span(start, at));
                }
                start = isInWord ? at : at + 1;
            }
        }
        return words;
    }

    private static boolean startsWord(String text, int at) {
        boolean lowerFollows = at + 1 < text.length() && Character.isLowerCase(text.charAt(at + 1));
        char previous = text.charAt(at - 1);
        return Character.isUpperCase(text.charAt(at)) && (lowerFollows || !Character.isUpperCase(previous));
    }

    static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    private static String upper(String text) {
        return text.toUpperCase(Locale.ROOT);
    }
}
