package dev.coedpilot.engine.review.llm;

import dev.coedpilot.engine.model.ChatModel;
import dev.coedpilot.engine.review.Amendment;
import dev.coedpilot.engine.review.Category;
import dev.coedpilot.engine.review.Intention;
import dev.coedpilot.engine.review.Interpreter;
import dev.coedpilot.engine.review.LastChange;
import dev.coedpilot.engine.review.Remark;
import dev.coedpilot.engine.review.Revision;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import java.util.List;
import java.util.OptionalDouble;
import java.util.regex.Pattern;

/**
 * Reads comments by an LLM: first the intention, and from that the code.
 *
 * <p>Each call throws {@link ChatModel.Failure} if the LLM gives nothing usable.
 */
public record LlmInterpreter(ChatModel chat, Strategy strategy, Examples examples) implements Interpreter {
    /** An endpoint gives no probability that could be calibrated. */
    static final double CONFIDENCE = 0.5;

    private static final Pattern SENTENCE = Pattern.compile("\\p{Lu}\\p{Ll}* \\p{Ll}+,? [\\p{L}`]");

    private static final int RETRIEVED = 2;
    private static final int INVENTED_TOKENS = 300;

    @Override
    public OptionalDouble asksToRevert(Remark remark, LastChange change, Cancellation cancellation) {
        return ReversionQuestion.ask(chat, remark, change, cancellation)
                ? OptionalDouble.of(CONFIDENCE)
                : OptionalDouble.empty();
    }

    @Override
    public Revision revise(Remark remark, Cancellation cancellation) {
        Region region = Region.of(remark);
        if (strategy == Strategy.DIRECT) {
            Text revised = remark.code()
                    .replace(
                            region.editable(),
                            write(remark, region, remark.comment().text(), cancellation));
            return revision(remark, Intention.of(remark.code(), revised), revised);
        }
        return IntentionQuestion.ask(chat, remark, region, cancellation)
                .map(intention -> carryOut(intention, remark, region, cancellation))
                .orElseGet(Revision::ofQuestion);
    }

    private Revision carryOut(Intention intention, Remark remark, Region whole, Cancellation cancellation) {
        Region region =
                intention.template().isForOneLine() ? whole.narrowedTo(Repair.lineOf(intention, remark, whole)) : whole;
        List<String> lines = CodeComments.in(remark.path())
                .withoutNew(
                        write(remark, region, intention.inFull(), cancellation),
                        remark.code().lines(region.shown()),
                        intention);
        return revision(remark, intention, remark.code().replace(region.editable(), lines));
    }

    private List<String> write(Remark remark, Region region, String request, Cancellation cancellation) {
        List<String> shown = remark.code().lines(region.shown());
        List<ChatModel.Message> earlier =
                switch (strategy) {
                    case SIMPLE, DIRECT -> List.of();
                    case RETRIEVED ->
                        Prompts.turns(examples.like(request, remark.comment().gist(), RETRIEVED));
                    case GENERATED -> invented(request, cancellation);
                };
        String reply = chat.reply(
                Prompts.revise(earlier, shown, remark.commentedCode(), request),
                Prompts.tokensFor(shown),
                cancellation);
        List<String> revised = Fences.revisionIn(reply, shown);
        if (revised.stream().anyMatch(line -> repeats(line, request) && !shown.contains(line))) {
            throw new ChatModel.Failure("the LLM repeated the request instead of carrying it out");
        }
        return Repair.editableLines(remark.code(), region, revised);
    }

    /** A request quotes code, so it is enough like code to pass for it. It may also be nothing but code. */
    private static boolean repeats(String line, String request) {
        String opening = request.lines().findFirst().orElse("").strip();
        return SENTENCE.matcher(opening).lookingAt() && line.strip().equals(opening);
    }

    private List<ChatModel.Message> invented(String request, Cancellation cancellation) {
        ChatModel.Message question = Prompts.invent(request);
        return List.of(
                question,
                Prompts.assistant(
                        chat.reply(List.of(Prompts.system(Prompts.DATA), question), INVENTED_TOKENS, cancellation)));
    }

    private static Revision revision(Remark remark, Intention intention, Text revised) {
        if (revised.equals(remark.code())) {
            throw new ChatModel.Failure("the LLM left the commented lines as they were");
        }
        return new Revision(
                Category.GENERAL,
                intention.sentence(),
                List.of(new Amendment(Replacement.between(remark.code(), revised), CONFIDENCE)),
                "");
    }
}
