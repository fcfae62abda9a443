package dev.coedpilot.engine.generate;

import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.model.Answer;
import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.model.Question;
import dev.coedpilot.engine.pattern.Rewrites;
import dev.coedpilot.engine.pattern.Rewrites.Draft;
import dev.coedpilot.engine.relevance.PriorEditSelector;
import dev.coedpilot.engine.relevance.PromptBuilder;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.BadInputException;
import java.util.Iterator;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes the candidates for a place: the model's own answers, and the patterns' drafts as the model rates them. */
public record OptionGenerator(Models models, PriorEditSelector selector) {
    public static final int MAX_OPTIONS = 10;

    private static final Logger LOG = LoggerFactory.getLogger(OptionGenerator.class);

    /** Twice as many lines around a place take a third longer to read, and give no better answers. */
    private static final int WINDOW_LINES = 12;

    /** So many more answers are asked for than options, since some will be thrown out. */
    private static final int SPARE_ANSWERS = 2;

    /** Someone who asks for options wants a choice, and will wait a little longer for it. */
    private static final int SPARE_ON_REQUEST = 8;

    private static final int MAX_DRAFTS = 4;

    /** Enough distinct ones for {@code count} options, best first, for a place that the user chose. */
    public List<Candidate> candidates(
            PredictionInput input, Rewrites rewrites, Place place, int count, Cancellation cancellation) {
        List<Draft> drafts = rewrites.drafts(place, input.snapshot().text(place.path()), MAX_DRAFTS);
        Question question = question(input, place, drafts);
        ScoredTexts texts = rated(drafts, question, cancellation);
        search(question, count + SPARE_ON_REQUEST, cancellation).forEach(texts::addAnswer);
        return candidates(filter(input, place).worthOffering(texts.ranked()), drafts);
    }

    /**
     * The same for a place that the ranker chose, but none at all if the best answer is useless: the place was wrong
     * then, and the next answers are guesses. There is no search if a draft is sure to win it.
     */
    public List<Candidate> candidatesIfNeeded(
            PredictionInput input, Rewrites rewrites, Place place, int count, Cancellation cancellation) {
        List<Draft> drafts = rewrites.drafts(place, input.snapshot().text(place.path()), MAX_DRAFTS);
        AnswerFilter filter = filter(input, place);
        try {
            Question question = question(input, place, drafts);
            ScoredTexts texts = rated(drafts, question, cancellation);
            if (!texts.isSettled()) {
                search(question, count + SPARE_ANSWERS, cancellation).forEach(texts::addAnswer);
            }
            List<Answer> answers = texts.ranked();
            return answers.isEmpty() || filter.isUseless(answers.get(0))
                    ? List.of()
                    : candidates(filter.worthOffering(answers), drafts);
        } catch (BadInputException tooLong) {
            LOG.debug("No options for {}", place, tooLong);
            return List.of();
        }
    }

    private Question question(PredictionInput input, Place place, List<Draft> drafts) {
        Text text = input.snapshot().text(place.path());
        Change change = Change.of(place.path(), text, place.range(), List.of());
        // A service would refuse it too, but only after a whole file had been sent there.
        models.meter().requireRoomFor(change);
        int start = Math.max(
                place.range().start() - Math.max((WINDOW_LINES - place.range().size()) / 2, 1), 0);
        List<Edit> examples = drafts.stream()
                .limit(1)
                .flatMap(draft -> draft.rewrite().source().stream())
                .toList();
        return new Question(
                new PromptBuilder(input, selector, models.meter()).forPlace(place, examples),
                input.window(place.path(), text.clamp(start, start + WINDOW_LINES)),
                change);
    }

    private ScoredTexts rated(List<Draft> drafts, Question question, Cancellation cancellation) {
        Iterator<Double> probabilities = models.scorer()
                .probabilities(question, drafts.stream().map(Draft::lines).toList(), cancellation)
                .iterator();
        ScoredTexts texts = new ScoredTexts();
        drafts.forEach(draft -> texts.addDraft(draft, probabilities.next()));
        return texts;
    }

    private List<Answer> search(Question question, int count, Cancellation cancellation) {
        List<Answer> answers = models.edits().answer(question, count, cancellation);
        return question.place().below().isEmpty()
                ? answers.stream()
                        .map(OptionGenerator::withoutTrailingBlankLines)
                        .toList()
                : answers;
    }

    private static Answer withoutTrailingBlankLines(Answer answer) {
        int end = answer.lines().size();
        while (end > 0 && answer.lines().get(end - 1).isBlank()) {
            end--;
        }
        return new Answer(answer.lines().subList(0, end), answer.probability());
    }

    private static AnswerFilter filter(PredictionInput input, Place place) {
        // Where a later edit has left the user's own lines behind, taking back the older ones is just what is wanted.
        boolean isReopened = input.hints().reopened().stream().anyMatch(place::collidesWith);
        return new AnswerFilter(
                input.snapshot().text(place.path()).lines(place.range()),
                isReopened ? input.recentEdits().subList(0, 1) : input.recentEdits());
    }

    private static List<Candidate> candidates(List<Answer> answers, List<Draft> drafts) {
        return answers.stream()
                .map(answer -> new Candidate(
                        answer.lines(),
                        answer.probability(),
                        drafts.stream()
                                .filter(draft -> draft.lines().equals(answer.lines()))
                                .findFirst()))
                .toList();
    }
}
