package dev.coedpilot.engine.review;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Text as words of names, numbers and signs, so that {@code getUser} is half of {@code getUserName}. */
public record Subtokens(List<String> all) {
    private static final Pattern PIECE = Pattern.compile("\\p{Lu}+(?!\\p{Ll})|\\p{Lu}?\\p{Ll}+|\\d+|[^\\s_]");
    private static final double SIGN = 0.5;

    public static Subtokens of(List<String> lines) {
        return of(String.join("\n", lines));
    }

    public static Subtokens of(String text) {
        return new Subtokens(PIECE.matcher(text)
                .results()
                .map(piece -> piece.group().toLowerCase(Locale.ROOT))
                .toList());
    }

    /** Letter by letter, to compare spellings. */
    public static Subtokens letters(String word) {
        return new Subtokens(word.toLowerCase(Locale.ROOT)
                .codePoints()
                .mapToObj(Character::toString)
                .toList());
    }

    /** Whether they differ in white space at most. */
    public static boolean isSameCode(List<String> lines, List<String> others) {
        return String.join("", lines)
                .replaceAll("\\s+", "")
                .equals(String.join("", others).replaceAll("\\s+", ""));
    }

    /** A line without one, such as a closing bracket, could stand anywhere. */
    public static boolean hasWord(String line) {
        return line.chars().anyMatch(Character::isLetterOrDigit);
    }

    public double weight() {
        return all.stream().mapToDouble(Subtokens::weight).sum();
    }

    private static double weight(String piece) {
        return Character.isLetterOrDigit(piece.charAt(0)) ? 1 : SIGN;
    }

    /** From 0 to 1: how much of the two is the same, and in the same order. */
    public double likeness(Subtokens other) {
        double both = weight() + other.weight();
        return both == 0 ? 1 : 2 * new Overlap(this).add(other) / both;
    }

    /** The heaviest common subsequence of some pieces and a text that grows. */
    public static final class Overlap {
        private final List<String> wanted;
        private final double[] byPrefix;

        public Overlap(Subtokens pieces) {
            wanted = pieces.all;
            byPrefix = new double[wanted.size() + 1];
        }

        /** Returns its weight so far. */
        public double add(Subtokens more) {
            for (String piece : more.all) {
                double diagonal = 0;
                for (int index = 0; index < wanted.size(); index++) {
                    double without = byPrefix[index + 1];
                    double with = wanted.get(index).equals(piece) ? diagonal + weight(piece) : 0;
                    byPrefix[index + 1] = Math.max(Math.max(without, byPrefix[index]), with);
                    diagonal = without;
                }
            }
            return byPrefix[wanted.size()];
        }
    }
}
