package dev.coedpilot.engine.follow.literals;

import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds a short value however it is spelled, and spells its successor alike. */
final class Values {
    private static final String DIGITS = "(\\d{1,3}(?:,\\d{3}){1,6}(?!\\d)|\\d[\\d_]*+)(\\.\\d++)?";
    private static final Pattern NUMBER = Pattern.compile(DIGITS + "([A-Za-z]{0,3})");
    private static final Pattern NUMBER_IN_TEXT =
            Pattern.compile("(?<![\\w.#-])(?<!\\d,)" + DIGITS + "(?=[A-Za-z]{0,3}(?!\\w|\\.\\d))");

    private Values() {}

    static boolean isTruth(String value) {
        return value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false");
    }

    /** Whether both are numbers, of one unit and not equal. */
    static boolean areOtherNumbers(String old, String fresh) {
        Matcher one = NUMBER.matcher(old);
        Matcher other = NUMBER.matcher(fresh);
        return one.matches()
                && other.matches()
                && one.group(3).equals(other.group(3))
                && !digits(one).equals(digits(other));
    }

    /** Without separators and a fraction of zeros. Other zeros count, as the versions 3.1 and 3.10 differ. */
    private static String digits(MatchResult number) {
        return wholeOf(number) + fractionOf(number).replaceFirst("\\.0+$", "");
    }

    private static String wholeOf(MatchResult number) {
        return number.group(1).replaceAll("[,_]", "");
    }

    private static String fractionOf(MatchResult number) {
        return Objects.requireNonNullElse(number.group(2), "");
    }

    /** For each time that a line has the old value, the new one. */
    static List<TextEdit> replacements(String line, String old, String fresh) {
        Matcher one = NUMBER.matcher(old);
        Matcher other = NUMBER.matcher(fresh);
        // A leading zero may mean octal, so such digits are only copied.
        if (one.matches() && other.matches() && !old.matches("0\\w.*") && !fresh.matches("0\\w.*")) {
            return NUMBER_IN_TEXT
                    .matcher(line)
                    .results()
                    .filter(found -> digits(found).equals(digits(one)))
                    .map(found -> new TextEdit(new Span(found.start(), found.end()), spelled(other, found, one)))
                    .toList();
        }
        return Pattern.compile(
                        "(?<![\\w.-])" + Pattern.quote(old) + "(?![\\w-])", isTruth(old) ? Pattern.CASE_INSENSITIVE : 0)
                .matcher(line)
                .results()
                .map(found -> new TextEdit(
                        new Span(found.start(), found.end()), isTruth(old) ? cased(fresh, found.group()) : fresh))
                .toList();
    }

    private static String cased(String truth, String model) {
        String lower = truth.toLowerCase(Locale.ROOT);
        String upper = truth.toUpperCase(Locale.ROOT);
        int capitals = (int) model.chars().filter(Character::isUpperCase).count();
        return capitals > 1 ? upper : upper.substring(0, capitals) + lower.substring(capitals);
    }

    /** With the place's separators, and with its `.0` or lack of one where that differed from the edit's. */
    private static String spelled(MatchResult fresh, MatchResult place, MatchResult old) {
        String separator = place.group(1).contains("_") ? "_" : place.group(1).contains(",") ? "," : "";
        String whole = wholeOf(fresh).replaceAll("(?<=\\d)(?=(\\d{3})+$)", separator);
        boolean isWhole = digits(fresh).equals(wholeOf(fresh));
        return whole + (isWhole && !fractionOf(place).equals(fractionOf(old)) ? fractionOf(place) : fractionOf(fresh));
    }
}
