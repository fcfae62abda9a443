package dev.coedpilot.engine.review.llm;

import dev.coedpilot.engine.model.Answer;
import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.model.ChatModel;
import dev.coedpilot.engine.model.EditModel;
import dev.coedpilot.engine.model.MaskedQuestion;
import dev.coedpilot.engine.model.Masking;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.model.Question;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Has an LLM write the follow-up edit for a place that was located, after the prior edits that were selected. A call
 * throws {@link ChatModel.Failure} if it gives nothing usable.
 */
public record LlmGenerator(ChatModel chat, Masking masking) implements EditModel {
    private static final String SYSTEM = "A programmer has made some edits, and one more place needs a matching change."
            + " Change the marked lines, and keep all else as it is. Answer with the whole revised code in one fenced block. "
            + Prompts.DATA;
    private static final int MAX_PRIOR_LINES = 30;

    public LlmGenerator(ChatModel chat) {
        this(chat, Masking.withoutFiles());
    }

    @Override
    public List<Answer> answer(Question question, int count, Cancellation cancellation) {
        MaskedQuestion masked = masking.hide(question, List.of());
        return List.of(masked.restore(ask(masked.question(), cancellation))
                .orElseThrow(() -> new ChatModel.Failure(MaskedChat.MISPLACED)));
    }

    private Answer ask(Question question, Cancellation cancellation) {
        Change place = question.place();
        List<String> code = place.allLines();
        StringBuilder task = new StringBuilder();
        if (!question.prompt().description().isEmpty()) {
            task.append(Fences.section(
                    "What the programmer is doing", question.prompt().description()));
        }
        question.prompt().priors().forEach(prior -> task.append(Fences.section("Earlier edit", diff(prior))));
        task.append(Fences.section("Code", code))
                .append(
                        place.before().isEmpty()
                                ? Fences.section("Insert new lines after", place.above())
                                : Fences.section("Marked lines", place.before()));
        String reply = chat.reply(
                List.of(Prompts.system(SYSTEM), Prompts.user(task.toString())), Prompts.tokensFor(code), cancellation);
        Region region = new Region(
                new LineRange(0, code.size()),
                new LineRange(0, place.before().size()).movedBy(place.above().size()));
        return new Answer(
                Repair.editableLines(new Text(code), region, Fences.revisionIn(reply, code)),
                LlmInterpreter.CONFIDENCE);
    }

    private static List<String> diff(Change change) {
        return Stream.of(
                        signed(" ", change.above()),
                        signed("-", change.before()),
                        signed("+", change.after()),
                        signed(" ", change.below()))
                .flatMap(Function.identity())
                .toList();
    }

    private static Stream<String> signed(String sign, List<String> lines) {
        return lines.stream().limit(MAX_PRIOR_LINES).map(line -> sign + line);
    }

    /**
     * The models with the LLM's answer ahead of their own, which stand alone if it fails.
     *
     * @param onFailure is told the cause
     */
    public Models aheadOf(Models own, Consumer<String> onFailure) {
        EditModel both = (question, count, cancellation) -> {
            List<Answer> shipped = own.edits().answer(question, count, cancellation);
            try {
                return merged(answer(question, count, cancellation).get(0), shipped, question.place());
            } catch (ChatModel.Failure failure) {
                onFailure.accept(String.valueOf(failure.getMessage()));
                return shipped;
            }
        };
        return own.writingWith(both);
    }

    private static List<Answer> merged(Answer written, List<Answer> shipped, Change place) {
        if (written.lines().equals(place.before())) {
            return shipped;
        }
        Map<List<String>, Double> odds = new LinkedHashMap<>(Map.of(written.lines(), written.probability()));
        shipped.forEach(
                answer -> odds.merge(answer.lines(), answer.probability() * (1 - written.probability()), Double::sum));
        return odds.entrySet().stream()
                .map(entry -> new Answer(entry.getKey(), entry.getValue()))
                .toList();
    }
}
