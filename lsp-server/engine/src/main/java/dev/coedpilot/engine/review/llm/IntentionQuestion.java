package dev.coedpilot.engine.review.llm;

import dev.coedpilot.engine.model.ChatModel;
import dev.coedpilot.engine.review.Intention;
import dev.coedpilot.engine.review.ReviewRequest;
import dev.coedpilot.engine.text.Cancellation;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Has the LLM choose one of the six templates and fill its blanks. */
final class IntentionQuestion {
    private static final int TOKENS = 200;
    private static final Pattern NUMBER = Pattern.compile("(?i)(?:template\\W*|^\\W*)([0-6])\\b");
    private static final Pattern OLD = Pattern.compile("(?ms)^\\W{0,4}OLD\\**:\\**(.*?)(?=^\\W{0,4}NEW\\**:|\\z)");
    private static final Pattern NEXT = Pattern.compile("(?ms)^\\W{0,4}NEW\\**:\\**(.*)");

    private IntentionQuestion() {}

    /** Empty if the comment asks for no change. */
    static Optional<Intention> ask(ChatModel chat, ReviewRequest request, Region region, Cancellation cancellation) {
        Intention.Template[] templates = Intention.Template.values();
        String system = "Say what a code review comment asks the author to do, with one of these templates.\n"
                + IntStream.range(0, templates.length)
                        .mapToObj(index -> (index + 1) + ". " + templates[index].wording() + "\n")
                        .collect(Collectors.joining())
                + "0. The comment asks for no change\n"
                + "Answer with TEMPLATE, OLD and NEW as in the examples, and nothing else. " + Prompts.DATA;
        String reply = chat.reply(
                List.of(
                        Prompts.system(system),
                        task(List.of(), List.of("total = price * 0.2"), "Use TAX_RATE rather than a bare number."),
                        Prompts.assistant("TEMPLATE: 1\nOLD: 0.2\nNEW: TAX_RATE"),
                        task(List.of(), List.of("console.log(order);"), "Left over from debugging?"),
                        Prompts.assistant("TEMPLATE: 4\nOLD: console.log(order);\nNEW:"),
                        task(List.of(), List.of("int size() {"), "Nothing else calls this, so hide it."),
                        Prompts.assistant("TEMPLATE: 3\nOLD: int size() {\nNEW: private int size() {"),
                        task(
                                request.code().lines(region.shown()),
                                request.commentedCode(),
                                request.comment().text())),
                TOKENS + Prompts.tokensFor(request.code().lines(region.editable())),
                cancellation);
        Matcher number = NUMBER.matcher(reply);
        if (!number.find()) {
            throw new ChatModel.Failure("the LLM named no template for the intention");
        }
        int choice = Integer.parseInt(number.group(1));
        return choice == 0
                ? Optional.empty()
                : Optional.of(new Intention(templates[choice - 1], blank(OLD, reply), blank(NEXT, reply)));
    }

    private static ChatModel.Message task(List<String> shown, List<String> commented, String comment) {
        return Prompts.user((shown.isEmpty() ? "" : Fences.section("Code", shown))
                + (commented.isEmpty() ? "" : Fences.section("Commented lines", commented))
                + Fences.section("Comment", comment));
    }

    private static String blank(Pattern field, String reply) {
        Matcher found = field.matcher(reply);
        return found.find()
                ? String.join("\n", Fences.blocksIn(found.group(1)).get(0))
                        .strip()
                        .replaceAll("^`([^`]*)`$|\\s*```$", "$1")
                : "";
    }
}
