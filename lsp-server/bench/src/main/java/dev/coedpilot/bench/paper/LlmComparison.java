package dev.coedpilot.bench.paper;

import dev.coedpilot.bench.git.Commit;
import dev.coedpilot.bench.paper.Trial.Label;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.index.Embeddings;
import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.model.ChatModel;
import dev.coedpilot.engine.model.EditModel;
import dev.coedpilot.engine.model.LineOdds;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.model.Question;
import dev.coedpilot.engine.relevance.PriorEditSelector;
import dev.coedpilot.engine.relevance.Relevance;
import dev.coedpilot.engine.review.Subtokens;
import dev.coedpilot.engine.review.llm.LlmGenerator;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.IntPredicate;

/** Has an LLM write a hidden hunk from a rough location, and from the lines and prior edits that the engine picks. */
final class LlmComparison {
    private final Models models;
    private final Relevance relevance;
    private final LlmGenerator llm;

    enum Result {
        RIGHT,
        WRONG,
        FAILED
    }

    record Results(Result rough, Result located, Result shipped) {}

    LlmComparison(Models models, ChatModel chat) {
        this.models = models;
        relevance = new Relevance(models.dependencies(), new Embeddings());
        llm = new LlmGenerator(chat);
    }

    Results of(Commit commit) {
        HiddenHunk hidden = HiddenHunk.of(commit);
        LineRange located = located(hidden.odds(models, relevance)).orElse(hidden.window());
        List<Edit> drawn = hidden.shuffledEdits()
                .subList(
                        0,
                        relevance
                                .select(hidden.input(), new Place(hidden.path(), located))
                                .size());
        return new Results(
                result(llm, hidden, hidden.window(), (input, place) -> drawn),
                result(llm, hidden, located, relevance),
                result(models.edits(), hidden, located, relevance));
    }

    /** The gap after the likeliest line, or that line with its neighbours that are labelled for replacement too. */
    private static Optional<LineRange> located(SortedMap<Integer, LineOdds> odds) {
        IntPredicate isReplaced = line -> line >= 0
                && Optional.ofNullable(odds.get(line))
                        .filter(own -> Trials.likeliest(own) == Label.REPLACE)
                        .isPresent();
        return odds.entrySet().stream()
                .min(Comparator.comparingDouble(line -> line.getValue().keep()))
                .map(best -> {
                    int start = best.getKey();
                    int end = start + 1;
                    if (start < 0 || best.getValue().insert() > best.getValue().replace()) {
                        return LineRange.gapBefore(end);
                    }
                    while (isReplaced.test(start - 1)) {
                        start--;
                    }
                    while (isReplaced.test(end)) {
                        end++;
                    }
                    return new LineRange(start, end);
                });
    }

    /** The whole file is compared, so a wrong location counts against the text. */
    private Result result(EditModel writer, HiddenHunk hidden, LineRange lines, PriorEditSelector selector) {
        Text text = hidden.text();
        Question question = new Question(
                hidden.prompt(models, selector, lines),
                hidden.input().window(hidden.path(), hidden.window()),
                Change.of(hidden.path(), text, lines, List.of()));
        Text truth = text.replace(hidden.hunk().place().range(), hidden.hunk().lines());
        try {
            return writer.answer(question, 1, Cancellation.NEVER).stream()
                            .anyMatch(answer -> Subtokens.isSameCode(
                                    text.replace(lines, answer.lines()).lines(), truth.lines()))
                    ? Result.RIGHT
                    : Result.WRONG;
        } catch (ChatModel.Failure failure) {
            System.err.println(hidden.path() + ": " + failure.getMessage());
            return Result.FAILED;
        }
    }
}
