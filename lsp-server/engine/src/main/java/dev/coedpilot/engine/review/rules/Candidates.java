package dev.coedpilot.engine.review.rules;

import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.review.Blocks;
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
import java.util.stream.IntStream;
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
                            && Brackets.balance(old) == Brackets.balance(change.lines())
                            && !Blocks.areBrokenBy(change, code)
                            && !renamesOnlyADeclaration(change, reading)) {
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

    private static boolean renamesOnlyADeclaration(Replacement change, Reading reading) {
        if (change.range().size() != 1 || change.lines().size() != 1) {
            return false;
        }
        int index = change.range().start();
        Line old = reading.line(index);
        Line next = Line.of(change.lines().get(0));
        return old.size() == next.size()
                && IntStream.range(0, old.size())
                        .filter(at -> !old.at(at).equals(next.at(at)))
                        .anyMatch(at -> new Renaming(reading, index, at, at + 1, next.at(at)).leavesUses());
    }
}
