package dev.coedpilot.engine.generate;

import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.locate.Place;
import dev.coedpilot.engine.model.Answer;
import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.model.Question;
import dev.coedpilot.engine.relevance.Priors;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.LineRange;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Writes ranked options for a place. */
public final class OptionGenerator {
    public static final int MAX_OPTIONS = 10;

    /** The model learned from windows of up to 32 lines. */
    private static final int WINDOW_LINES = 24;

    /** Room for the answers that will be thrown out, such as the old text itself. */
    private static final int SPARE_ANSWERS = 2;

    private final Models models;

    public OptionGenerator(Models models) {
        this.models = models;
    }

    /** Up to {@code count} distinct options, best first, for a place that the user chose. */
    public List<Option> options(Moment moment, Place place, int count, Cancellation cancellation) {
        Change old = oldText(moment, place);
        return worthOffering(answers(moment, place, count, cancellation), old, moment, count);
    }

    /**
     * The same for a place that the locator chose, but none at all if the model's best answer is not worth offering.
     * The locator was wrong then, and the next answers are guesses.
     */
    public List<Option> optionsIfNeeded(Moment moment, Place place, int count, Cancellation cancellation) {
        Change old = oldText(moment, place);
        List<Answer> answers = answers(moment, place, count, cancellation);
        return answers.isEmpty() || !isWorthOffering(answers.get(0).lines(), old, moment)
                ? List.of()
                : worthOffering(answers, old, moment, count);
    }

    private List<Answer> answers(Moment moment, Place place, int count, Cancellation cancellation) {
        Change old = oldText(moment, place);
        int start =
                place.range().start() - Math.max((WINDOW_LINES - place.range().size()) / 2, 1);
        LineRange around = moment.snapshot().text(place.path()).clamp(start, Math.max(start, 0) + WINDOW_LINES);
        Question question = new Question(
                new Priors(moment, models.meter()).forPlace(old), moment.window(place.path(), around), old);
        List<Answer> answers = models.edits().answer(question, count + SPARE_ANSWERS, cancellation);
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

    private static Change oldText(Moment moment, Place place) {
        return Change.of(place.path(), moment.snapshot().text(place.path()), place.range(), List.of());
    }

    private static List<Option> worthOffering(List<Answer> answers, Change old, Moment moment, int count) {
        Set<List<String>> seen = new HashSet<>();
        return answers.stream()
                .filter(answer -> isWorthOffering(answer.lines(), old, moment) && seen.add(visible(answer.lines())))
                .limit(count)
                .map(answer -> new Option(answer.lines(), answer.probability()))
                .toList();
    }

    private static boolean isWorthOffering(List<String> lines, Change old, Moment moment) {
        return !visible(lines).equals(visible(old.before()))
                && moment.recentEdits().stream().noneMatch(edit -> reverses(edit.change(), old.before(), lines));
    }

    /** Whether going from {@code before} to {@code after} is a prior change the other way round, there or elsewhere. */
    private static boolean reverses(Change prior, List<String> before, List<String> after) {
        if (stripped(before).equals(stripped(prior.after())) && stripped(after).equals(stripped(prior.before()))) {
            return true;
        }
        Set<String> removed = Names.onlyIn(prior.before(), prior.after());
        Set<String> added = Names.onlyIn(prior.after(), prior.before());
        return !removed.isEmpty()
                && !added.isEmpty()
                && Names.onlyIn(before, after).equals(added)
                && Names.onlyIn(after, before).equals(removed);
    }

    /** Without blank lines and trailing space, which make no option of their own. */
    private static List<String> visible(List<String> lines) {
        return lines.stream()
                .filter(line -> !line.isBlank())
                .map(String::stripTrailing)
                .toList();
    }

    private static List<String> stripped(List<String> lines) {
        return visible(lines).stream().map(String::strip).toList();
    }
}
