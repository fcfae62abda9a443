package dev.coedpilot.engine.review;

import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Puts the code of suggestion blocks in its place. Every other line stays as it is. */
public final class ExplicitSuggestions {
    private static final int MAX_BLOCKS = 10;

    /** How far from the commented lines the replaced ones are looked for. */
    private static final int NEAR_LINES = 8;

    /** With no commented line to go by, less likeness than this is chance. */
    private static final double MIN_LIKENESS = 0.2;

    /** Lines other than the commented ones must be at least this alike, and this much more so than those. */
    private static final double CLEAR_LIKENESS = 0.5;

    private static final double CLEAR_LEAD = 0.25;

    /** For lines that were only commented on, and share nothing with the suggestion. */
    private static final double UNCONFIRMED = 0.5;

    private ExplicitSuggestions() {}

    public static Revision apply(ReviewRequest request) {
        Text code = request.code();
        List<List<RevisionOption>> byBlock = request.comment().suggestions().stream()
                .limit(MAX_BLOCKS)
                .map(block -> places(block, request))
                .toList();
        List<RevisionOption> best = byBlock.stream()
                .flatMap(places -> places.stream().limit(1))
                .filter(place -> !place.appliedTo(code).equals(code))
                .toList();
        if (best.isEmpty()) {
            return Revision.withheld(
                    Category.EXPLICIT,
                    "Use the suggested code",
                    byBlock.stream().allMatch(List::isEmpty)
                            ? "The suggestion fits no lines, or several alike; name the lines that it replaces."
                            : "The code is already as suggested.");
        }
        Set<Text> seen = new HashSet<>(Set.of(code));
        List<RevisionOption> options = Stream.of(
                        Stream.of(together(best, code)),
                        best.stream(),
                        byBlock.stream().flatMap(List::stream))
                .flatMap(Function.identity())
                .filter(option -> seen.add(option.appliedTo(code)))
                .limit(Reviewer.MAX_OPTIONS)
                .toList();
        Replacement first = options.get(0).replacement();
        String lines = Intention.lines(first.range());
        return new Revision(
                Category.EXPLICIT,
                first.lines().isEmpty()
                        ? "Delete " + lines + ", as suggested"
                        : "Put the suggested code in place of " + lines,
                options,
                "");
    }

    /** Best first. */
    private static List<RevisionOption> places(SuggestionBlock block, ReviewRequest request) {
        Text code = request.code();
        if (request.lines().isEmpty()) {
            return anywhere(block, code).stream().toList();
        }
        LineRange named = block.around(request.lines().get(), code);
        double likeness = Subtokens.of(code.lines(named)).likeness(Subtokens.of(block.lines()));
        boolean isExact = request.isExact() || block.above() + block.below() > 0;
        RevisionOption asNamed = new RevisionOption(
                block.replacing(named, code), isExact || block.lines().isEmpty() ? 1 : Math.max(likeness, UNCONFIRMED));
        List<Alignment.Fit> fits =
                Alignment.of(block.lines(), code, code.clamp(named.start() - NEAR_LINES, named.end() + NEAR_LINES));
        Optional<Alignment.Fit> better = fits.stream()
                .limit(1)
                .filter(fit -> isBetter(fit, named, likeness))
                // A line that merely equals a suggestion is not what that was written for, unless it is named.
                .filter(fit -> fit.range().collidesWith(named)
                        || !code.lines(fit.range()).equals(block.lines()))
                .findFirst();
        if (better.isEmpty()) {
            return List.of(asNamed);
        }
        RevisionOption aligned = option(block, better.get(), code);
        boolean isApplied =
                aligned.appliedTo(code).equals(code) && better.get().range().size() > named.size();
        // A selection that is wider than what the suggestion resembles was made so on purpose.
        boolean keepsNamed = isExact || covers(named, better.get().range());
        return keepsNamed && !isApplied ? List.of(asNamed, aligned) : List.of(aligned, asNamed);
    }

    private static boolean covers(LineRange outer, LineRange inner) {
        return outer.start() <= inner.start() && inner.end() <= outer.end();
    }

    private static boolean isBetter(Alignment.Fit fit, LineRange named, double namedLikeness) {
        return fit.range().collidesWith(named)
                ? !fit.range().equals(named) && fit.likeness() > namedLikeness
                : fit.likeness() >= CLEAR_LIKENESS && fit.likeness() >= namedLikeness + CLEAR_LEAD;
    }

    /** Empty if no lines fit, or if two places fit equally. */
    private static Optional<RevisionOption> anywhere(SuggestionBlock block, Text code) {
        List<Alignment.Fit> fits = Alignment.of(block.lines(), code, new LineRange(0, code.size()));
        return fits.stream()
                .findFirst()
                .filter(best -> best.likeness() >= MIN_LIKENESS
                        && fits.stream()
                                .takeWhile(other -> other.score() == best.score())
                                .allMatch(other -> other.range().collidesWith(best.range())))
                .map(best -> option(block, best, code));
    }

    private static RevisionOption option(SuggestionBlock block, Alignment.Fit fit, Text code) {
        return new RevisionOption(block.replacing(fit.range(), code), fit.likeness());
    }

    /** Blocks for different lines are parts of one change, while those for the same lines are alternatives. */
    private static RevisionOption together(List<RevisionOption> places, Text code) {
        List<Replacement> parts = new ArrayList<>();
        for (RevisionOption place : places) {
            if (parts.stream()
                    .noneMatch(part ->
                            part.range().collidesWith(place.replacement().range()))) {
                parts.add(place.replacement());
            }
        }
        return new RevisionOption(
                Replacement.spanning(parts, code), places.get(0).confidence());
    }
}
