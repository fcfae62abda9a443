package dev.coedpilot.engine.secrets;

import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What a value looks like by itself. */
final class Looks {
    private static final Pattern NAME_PART = Pattern.compile("[A-Z]?[a-z]++|[A-Z](?:(?![A-Z][a-z])[A-Z]){0,30}+");
    private static final Pattern WORD =
            Pattern.compile("[A-Z][a-z]{2,}+|[a-z]{4,}+|(?<![a-zA-Z0-9])[a-z]{3}(?![a-zA-Z0-9])");
    private static final Pattern SPEAKABLE = Pattern.compile("(?i)(?!.*[^aeiouy]{5}).*[aeiouy].*");
    private static final Pattern HEX = Pattern.compile("[0-9a-f]++|[0-9A-F]++");
    private static final Pattern SEPARATOR = Pattern.compile("[^A-Za-z0-9]");
    private static final Pattern STAND_IN = Pattern.compile(
            "\\$\\{.*|\\$\\(.*|\\$[A-Za-z_]+|\\$[A-Z_0-9]+|.*\\{\\{.*\\}\\}.*|[#%]?\\{[^{}]*\\}|<.*>|\\[[\\w ]*\\]|%\\w+%|%\\(\\w+\\)s"
                    + "|@[\\w.]+@|__\\w+__|(?i:(?:your|my|enter|insert|replace)[ _-][a-z _-]*|change[ _-]?(?:me|it|this)"
                    + "|true|false|null|none|undefined|required|optional|string|example|dummy|test|todo|redacted"
                    + "|placeholder|include|omit|same-origin|inherit|read|write|(?:[a-z]+[_-]){0,3}[x*.]{3,})");
    private static final int MAX_WORD = 30;
    private static final int MAX_STAND_IN = 200;

    /** Random letters of both cases are hardly ever half words, and names hardly ever less. */
    private static final double WORD_SHARE = 0.6;

    private Looks() {}

    /** The words of a name, in lower case. */
    static List<String> words(String name) {
        return NAME_PART
                .matcher(name)
                .results()
                .map(word -> word.group().toLowerCase(Locale.ROOT))
                .toList();
    }

    /** A reference to a value that is kept elsewhere, a blank to fill in, or a mask. */
    static boolean isStandIn(String value) {
        return Masks.isMask(value)
                || value.chars().distinct().count() == 1
                || (value.length() <= MAX_STAND_IN && STAND_IN.matcher(value).matches());
    }

    /** Unlike a word or a sentence. */
    static boolean hasLettersAndDigits(String value) {
        return value.chars().anyMatch(Character::isDigit)
                && value.chars().anyMatch(Character::isLetter)
                && value.chars().noneMatch(Character::isWhitespace);
    }

    static boolean hasBothCases(String value) {
        return value.chars().anyMatch(Character::isUpperCase) && value.chars().anyMatch(Character::isLowerCase);
    }

    static boolean isHex(String value) {
        return HEX.matcher(value).matches();
    }

    static boolean isWords(String value) {
        int inWords = WORD.matcher(value)
                .results()
                .map(MatchResult::group)
                .filter(word ->
                        word.length() <= MAX_WORD && SPEAKABLE.matcher(word).matches())
                .mapToInt(String::length)
                .sum();
        return inWords >= WORD_SHARE * SEPARATOR.matcher(value).replaceAll("").length();
    }

    /** As if drawn by lot: it keeps changing between digits and the two cases, and is no name or alphabet. */
    static boolean isRandom(String value) {
        long changes = IntStream.range(1, value.length())
                .filter(at -> sort(value.charAt(at)) * sort(value.charAt(at - 1)) > 0
                        && sort(value.charAt(at)) != sort(value.charAt(at - 1)))
                .count();
        long steps = IntStream.range(1, value.length())
                .filter(at -> value.charAt(at) - value.charAt(at - 1) == 1)
                .count();
        long separators =
                value.chars().filter(character -> sort((char) character) == 0).count();
        return changes >= value.length() * (hasBothCases(value) ? 0.33 : 0.2)
                && steps < value.length() / 3.0
                && separators <= value.length() / 6.0
                && value.chars().distinct().count() >= Math.min(value.length() / 3, 10)
                && (isHex(value) || !isWords(value));
    }

    private static int sort(char character) {
        return Character.isDigit(character)
                ? 1
                : Character.isUpperCase(character) ? 2 : Character.isLowerCase(character) ? 3 : 0;
    }
}
