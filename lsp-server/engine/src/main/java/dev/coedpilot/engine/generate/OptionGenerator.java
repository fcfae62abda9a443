package dev.coedpilot.engine.generate;

import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.locate.Place;
import dev.coedpilot.engine.model.Answer;
import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.model.Question;
import dev.coedpilot.engine.model.Window;
import dev.coedpilot.engine.relevance.Priors;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.BadInputException;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes ranked options for a place. */
public final class OptionGenerator {
    public static final int MAX_OPTIONS = 10;

    private static final Logger LOG = LoggerFactory.getLogger(OptionGenerator.class);

    /** The model learned from windows of up to 32 lines. */
    private static final int WINDOW_LINES = 24;

    /** At least this many more answers are asked for than options, since some will be thrown out. */
    private static final int SPARE_ANSWERS = 2;

    private final Models models;

    public OptionGenerator(Models models) {
        this.models = models;
    }

    /** Up to {@code count} distinct options, best first, for a place that the user chose. */
    public List<Option> options(Moment moment, Place place, int count, Cancellation cancellation) {
        return best(count, filter(moment, place).worthOffering(answers(moment, place, count, cancellation)));
    }

    /**
     * The same for a place that the locator chose, but none at all if the model's best answer is useless. The locator
     * was wrong then, and the next answers are guesses.
     */
    public List<Option> optionsIfNeeded(Moment moment, Place place, int count, Cancellation cancellation) {
        AnswerFilter filter = filter(moment, place);
        try {
            List<Answer> answers = answers(moment, place, count, cancellation);
            return answers.isEmpty() || filter.isUseless(answers.get(0))
                    ? List.of()
                    : best(count, filter.worthOffering(answers));
        } catch (BadInputException tooLong) {
            LOG.debug("No options for {}", place, tooLong);
            return List.of();
        }
    }

    private List<Answer> answers(Moment moment, Place place, int count, Cancellation cancellation) {
        Text text = moment.snapshot().text(place.path());
        Change old = Change.of(place.path(), text, place.range(), List.of());
        int start = Math.max(
                place.range().start() - Math.max((WINDOW_LINES - place.range().size()) / 2, 1), 0);
        Window window = moment.window(place.path(), text.clamp(start, start + WINDOW_LINES));
        Question question = new Question(new Priors(moment, models.meter()).forPlace(old), window, old);
        List<Answer> answers =
                models.edits().answer(question, count + Math.max(SPARE_ANSWERS, count - SPARE_ANSWERS), cancellation);
        return old.below().isEmpty()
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

    private static AnswerFilter filter(Moment moment, Place place) {
        return new AnswerFilter(moment.snapshot().text(place.path()).lines(place.range()), moment.recentEdits());
    }

    private static List<Option> best(int count, List<Answer> answers) {
        return answers.stream()
                .limit(count)
                .map(answer -> new Option(answer.lines(), answer.probability()))
                .toList();
    }
}
