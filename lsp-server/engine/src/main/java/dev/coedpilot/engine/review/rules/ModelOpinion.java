package dev.coedpilot.engine.review.rules;

import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.model.Prompt;
import dev.coedpilot.engine.model.Question;
import dev.coedpilot.engine.model.Window;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the shipped model makes of a comment, which it reads as it would a commit message. */
record ModelOpinion(Models models, RuleInput input) {
    private static final int ANSWERS = 3;
    private static final int LINES_AROUND = 6;
    private static final int MAX_LINES = 12;

    Stream<Guess> guesses(Cancellation cancellation) {
        return input
                .request()
                .lines()
                .or(() -> input.targets().stream().findFirst().map(line -> new LineRange(line, line + 1)))
                .filter(this::canRead)
                .stream()
                .flatMap(range -> models.edits().answer(question(range), ANSWERS, cancellation).stream()
                        .map(answer -> new Guess(
                                Guess.Rule.MODEL,
                                new Replacement(range, answer.lines()),
                                Optional.empty(),
                                answer.probability())));
    }

    /** NaN if it has none. */
    double logProbability(Replacement change) {
        return canRead(change.range()) && change.lines().size() <= MAX_LINES
                ? Math.log(Math.max(
                        models.scorer().probability(question(change.range()), change.lines()), Double.MIN_NORMAL))
                : Double.NaN;
    }

    private boolean canRead(LineRange range) {
        return models.hasTransformer()
                && range.size() <= MAX_LINES
                && String.join("", input.code().lines(range)).length() <= 1000;
    }

    /** All questions about one comment share a window, and so the model's cache. */
    private Question question(LineRange range) {
        Text code = input.code();
        int middle = input.targets().isEmpty() ? range.start() : input.targets().get(0);
        String path = input.request().path();
        return new Question(
                new Prompt(input.request().comment().gist(), List.of()),
                Window.of(path, code, code.clamp(middle - LINES_AROUND, middle + LINES_AROUND + 1), line -> false),
                Change.of(path, code, range, List.of()));
    }
}
