package dev.coedpilot.engine.pattern;

import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Token;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A change that follows the pattern of earlier ones.
 *
 * @param source the edit that it resembles most; empty if it comes from the description
 * @param subject the name that it is about; empty if there is none
 */
public record Rewrite(Place place, List<String> lines, Kind kind, Optional<Edit> source, String subject, Fit fit) {
    /** From the most specific to the least, which is how {@link #BEST_FIRST} breaks ties. */
    public enum Kind {
        UNUSED_IMPORT,
        NEEDED_IMPORT,
        /** Lines like those that were changed, but for their names. */
        SAME_LINES,
        /** A call of a function whose declaration changed. */
        CALLER,
        /** The declaration of a function whose call changed. */
        CALLEE,
        SAME_CALL,
        RENAME,
        SAME_TOKENS,
        /** The renamed words in another case, or inside a longer name. */
        RENAME_VARIANT,
        /** Only the words that the rename changed. */
        RENAME_PART,
        /** The inserted lines, beside a line like their neighbour. */
        SAME_INSERTION,
        /** What is done for a name, done for the new name that was put beside it. */
        SIBLING
    }

    /**
     * How well a rule fits one place.
     *
     * @param examples the edits that taught the rule
     * @param matches the places that it fits, in the whole project
     * @param passedOver those of them that lie between its examples or in new lines, so were seen and left
     * @param left how many tokens before the place agree with those before the closest example
     * @param sharedByExamples the share of the surroundings common to all examples that the place has too; NaN for one
     * @param shareOfEdit how much of an example the rule accounts for; little if that rewrote its lines
     * @param rarity that of the name by which the place was found
     */
    public record Fit(
            int examples,
            int matches,
            int matchesInFile,
            int passedOver,
            int left,
            int right,
            double sharedByExamples,
            double rarity,
            Token.Zone zone,
            boolean inSameZone,
            boolean inSameKindOfLine,
            double shareOfEdit,
            boolean isFromDeclaration,
            Progress progress) {}

    /**
     * How far the user has taken a rule.
     *
     * @param leftInExampleFiles the matches in the files that have an example
     * @param skipped the matches between the place and the example above it, or else the top of its file
     */
    public record Progress(int examplesInFile, int exampleFiles, int leftInExampleFiles, int skipped) {
        public static final Progress NONE = new Progress(0, 0, 0, 0);
    }

    /**
     * Puts last the rewrites that were learned in another sort of place, or from a scrap of one edit. Among the rest come
     * first those that more edits support, then the more specific, then the closer to an example.
     */
    public static final Comparator<Rewrite> BEST_FIRST = Comparator.comparing(Rewrite::isDoubtful)
            .thenComparingInt(rewrite -> -rewrite.fit.examples())
            .thenComparing(Rewrite::kind)
            .thenComparingInt(rewrite -> -rewrite.fit.left() - rewrite.fit.right());

    private static final double SCRAP = 0.2;
    private static final Set<Kind> GUESSES = Set.of(Kind.SIBLING, Kind.RENAME_PART, Kind.CALLER, Kind.CALLEE);

    public Rewrite {
        lines = List.copyOf(lines);
    }

    /** Whether its text is mostly right where its place is. Some kinds find the place more often than the text. */
    public boolean isSound() {
        return !isDoubtful() && !GUESSES.contains(kind);
    }

    public boolean isDoubtful() {
        boolean isOutOfPlace = kind == Kind.SAME_TOKENS && !(fit.inSameZone() && fit.inSameKindOfLine());
        return isOutOfPlace || (fit.examples() == 1 && fit.shareOfEdit() < SCRAP);
    }

    Rewrite changing(Place other, List<String> into) {
        return new Rewrite(other, into, kind, source, subject, fit);
    }
}
