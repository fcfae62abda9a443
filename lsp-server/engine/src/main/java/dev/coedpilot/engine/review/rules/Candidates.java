package dev.coedpilot.engine.review.rules;

import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.review.Brackets;
import dev.coedpilot.engine.review.Pieces;
import dev.coedpilot.engine.review.Remark;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Gathers the guesses for a comment, and measures how well each result agrees with it. */
public final class Candidates {
    private static final int MAX_CANDIDATES = 24;

    private Candidates() {}

    public static List<Candidate> of(Remark remark, Models models, Cancellation cancellation) {
        return of(Reading.of(remark), models, cancellation);
    }

    static List<Candidate> of(Reading reading, Models models, Cancellation cancellation) {
        ModelOpinion model = new ModelOpinion(models, reading);
        Text code = reading.code();
        Prohibitions prohibitions = Prohibitions.in(reading.prose());
        Map<Replacement, List<Guess>> byResult = new LinkedHashMap<>();
        Stream.of(
                        new Orders(reading).guess().stream(),
                        new Modifiers(reading).guesses(),
                        new Idioms(reading).guesses(),
                        new Deletions(reading).guesses(),
                        model.guesses(cancellation),
                        new Substitutions(reading)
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
                    if (!Pieces.isSameCode(old, change.lines())
                            && prohibitions.allow(old, change.lines())
                            && Brackets.balance(old) == Brackets.balance(change.lines())) {
                        byResult.computeIfAbsent(change, unused -> new ArrayList<>())
                                .add(guess);
                    }
                });
        Map<Replacement, Double> odds = new LinkedHashMap<>();
        byResult.keySet().stream().limit(MAX_CANDIDATES).forEach(change -> {
            cancellation.check();
            odds.put(change, model.logProbability(change));
        });
        Measures measures = new Measures(reading, byResult, odds);
        return odds.keySet().stream()
                .map(change -> new Candidate(
                        change,
                        measures.of(change),
                        byResult.getOrDefault(change, List.of()).stream()
                                .anyMatch(guess -> guess.rule() == Guess.Rule.ORDER)))
                .toList();
    }
}
