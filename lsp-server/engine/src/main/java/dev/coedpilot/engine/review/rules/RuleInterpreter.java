package dev.coedpilot.engine.review.rules;

import dev.coedpilot.engine.fitted.FittedFile;
import dev.coedpilot.engine.fitted.Forest;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.model.NoModel;
import dev.coedpilot.engine.review.Amendment;
import dev.coedpilot.engine.review.Category;
import dev.coedpilot.engine.review.Intention;
import dev.coedpilot.engine.review.Interpreter;
import dev.coedpilot.engine.review.LastChange;
import dev.coedpilot.engine.review.Remark;
import dev.coedpilot.engine.review.Reversion;
import dev.coedpilot.engine.review.Reviewer;
import dev.coedpilot.engine.review.Revision;
import dev.coedpilot.engine.text.Cancellation;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Reads comments by rules and the shipped model, and answers only where that is likely to be right. */
public final class RuleInterpreter implements Interpreter {
    /** Cross-validation chose it, for answers of which well over half are exactly the author's own revision. */
    public static final double THRESHOLD = 0.3;

    /** For a change that the comment spells out. The forest has seen too few of those to be as sure as it should. */
    private static final double ORDERED = 0.8;

    /** A further option needs this share of the best one's confidence. */
    private static final double ALTERNATIVE = 0.25;

    private final Forest forest = new Forest(new FittedFile("review.txt"));
    private final Models models;

    /** @param models {@link NoModel#MODELS} for rules alone */
    public RuleInterpreter(Models models) {
        this.models = models.equals(NoModel.MODELS) ? models : models.remembering();
    }

    @Override
    public OptionalDouble asksToRevert(Remark remark, LastChange change, Cancellation cancellation) {
        OptionalDouble said = ReversionPhrases.confidence(Reading.of(remark).prose(), change.kind());
        if (said.isPresent() || change.kind() != LastChange.Kind.ADDITION) {
            return said;
        }
        // To delete what was just added is to take it back.
        return revise(remark, cancellation).best().stream()
                .filter(best -> best.replacement().lines().isEmpty()
                        && best.replacement()
                                .range()
                                .equals(Reversion.firstChoice(remark, change).range()))
                .mapToDouble(Amendment::confidence)
                .findFirst();
    }

    @Override
    public Revision revise(Remark remark, Cancellation cancellation) {
        Reading reading = Reading.of(remark);
        // What to go back to cannot be guessed, unless the comment names it.
        boolean isBlindReversion = ReversionPhrases.ask(reading.prose())
                && reading.mentions().stream().allMatch(mention -> mention.form() == Mention.Form.WORD);
        List<Amendment> ranked =
                reading.isOnlyQuestion() || isBlindReversion ? List.of() : ranked(reading, cancellation);
        if (ranked.isEmpty() || ranked.get(0).confidence() < THRESHOLD) {
            return withheld(reading, ranked);
        }
        double least = ranked.get(0).confidence() * ALTERNATIVE;
        return new Revision(
                Category.GENERAL,
                sentence(remark, ranked.get(0)),
                ranked.stream()
                        .filter(option -> option.confidence() >= least)
                        .limit(Reviewer.MAX_OPTIONS)
                        .toList(),
                "");
    }

    private List<Amendment> ranked(Reading reading, Cancellation cancellation) {
        List<Candidate> candidates = Candidates.of(reading, models, cancellation);
        double[] scores =
                forest.scores(candidates.stream().map(Candidate::evidence).toList());
        boolean hasOrder = candidates.stream().anyMatch(Candidate::isOrdered);
        // At most one of them is right.
        double scale =
                (hasOrder ? 1 - ORDERED : 1) / Math.max(DoubleStream.of(scores).sum(), 1);
        return IntStream.range(0, scores.length)
                .mapToObj(index -> new Amendment(
                        candidates.get(index).change(),
                        scores[index] * scale + (candidates.get(index).isOrdered() ? ORDERED : 0)))
                .sorted(Comparator.comparingDouble(Amendment::confidence).reversed())
                .toList();
    }

    private static Revision withheld(Reading reading, List<Amendment> ranked) {
        Remark remark = reading.remark();
        if (remark.lastChange().isEmpty()
                && ReversionPhrases.confidence(reading.prose(), LastChange.Kind.MODIFICATION)
                        .isPresent()) {
            return Revision.withheld(
                    Category.REVERSION, "Take back the last change", "No earlier version of these lines is known.");
        }
        if (reading.isOnlyQuestion()) {
            return Revision.ofQuestion();
        }
        return Revision.withheld(
                Category.GENERAL,
                "Unclear",
                ranked.isEmpty() || ranked.get(0).confidence() < THRESHOLD * ALTERNATIVE
                        ? "It is not clear enough what change the comment asks for."
                        : "The best guess is too unsure ("
                                + (int) (100 * ranked.get(0).confidence()) + "%): " + sentence(remark, ranked.get(0))
                                + ".");
    }

    private static String sentence(Remark remark, Amendment amendment) {
        return Intention.of(remark.code(), amendment.appliedTo(remark.code())).sentence();
    }
}
