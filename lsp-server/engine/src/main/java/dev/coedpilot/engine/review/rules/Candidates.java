package dev.coedpilot.engine.review.rules;

import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.review.Blocks;
import dev.coedpilot.engine.review.Brackets;
import dev.coedpilot.engine.review.ReviewRequest;
import dev.coedpilot.engine.review.Subtokens;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gathers the guesses for a comment, and measures how well each result agrees with it. */
public final class Candidates {
    private static final int MAX_CANDIDATES = 24;

    private Candidates() {}

    public static List<Candidate> of(ReviewRequest request, Models models, Cancellation cancellation) {
        return of(RuleInput.of(request), models, cancellation);
    }

    static List<Candidate> of(RuleInput input, Models models, Cancellation cancellation) {
        ModelOpinion model = new ModelOpinion(models, input);
        Text code = input.code();
        Prohibitions prohibitions = Prohibitions.in(input.prose());
        Map<Replacement, List<Guess>> byResult = new LinkedHashMap<>();
        Stream.of(
                        new Instructions(input).guess().stream(),
                        new Modifiers(input).guesses(),
                        new Idioms(input).guesses(),
                        new Deletions(input).guesses(),
                        model.guesses(cancellation),
                        new Substitutions(input)
                                .guesses()
                                .sorted(Comparator.comparingDouble(Guess::fit).reversed()))
                .flatMap(Function.identity())
                .forEach(guess -> {
                    Replacement change = Replacement.between(
                            code,
                            code.replace(
                                    guess.replacement().range(),
                                    guess.replacement().lines()));
                    List<String> old = code.lines(change.range());
                    if (!Subtokens.isSameCode(old, change.lines())
                            && prohibitions.allow(old, change.lines())
                            && Brackets.balance(old) == Brackets.balance(change.lines())
                            && !Blocks.areBrokenBy(change, code)
                            && !renamesOnlyADeclaration(change, input)) {
                        byResult.computeIfAbsent(change, unused -> new ArrayList<>())
                                .add(guess);
                    }
                });
        Map<Replacement, Double> odds = new LinkedHashMap<>();
        byResult.keySet().stream().limit(MAX_CANDIDATES).forEach(change -> {
            cancellation.check();
            odds.put(change, model.logProbability(change));
        });
        CandidateFeatures measures = new CandidateFeatures(input, byResult, odds);
        return odds.keySet().stream()
                .map(change -> new Candidate(
                        change,
                        measures.of(change),
                        byResult.getOrDefault(change, List.of()).stream()
                                .anyMatch(guess -> guess.rule() == Guess.Rule.ORDER)))
                .toList();
    }

    private static boolean renamesOnlyADeclaration(Replacement change, RuleInput input) {
        if (change.range().size() != 1 || change.lines().size() != 1) {
            return false;
        }
        int index = change.range().start();
        Line old = input.line(index);
        Line next = Line.of(change.lines().get(0));
        return old.size() == next.size()
                && IntStream.range(0, old.size())
                        .filter(at -> !old.at(at).equals(next.at(at)))
                        .anyMatch(at -> new Renaming(input, index, at, at + 1, next.at(at)).leavesUses());
    }
}
