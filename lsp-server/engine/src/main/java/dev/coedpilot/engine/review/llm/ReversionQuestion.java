package dev.coedpilot.engine.review.llm;

import dev.coedpilot.engine.model.ChatModel;
import dev.coedpilot.engine.review.LastChange;
import dev.coedpilot.engine.review.ReviewRequest;
import dev.coedpilot.engine.text.Cancellation;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Asks what a comment means for the change under review, as a choice, which small models manage best. */
final class ReversionQuestion {
    private static final Pattern NUMBER = Pattern.compile("\\b\\d{1,2}\\b");
    private static final int MAX_DIFF_LINES = 40;
    private static final int TOKENS = 48;

    private record Choices(String change, List<String> reverting, List<String> others) {}

    private ReversionQuestion() {}

    private static Choices choices(LastChange.Kind kind) {
        return switch (kind) {
            case ADDITION ->
                new Choices(
                        "added some code",
                        List.of(
                                "The new code serves no purpose.",
                                "What the new code does should not be done.",
                                "The new code got in by accident.",
                                "The new code is wrong, and should go.",
                                "The new code belongs somewhere else."),
                        List.of(
                                "Something more should be done.",
                                "The new code should stay, but be written differently."));
            case DELETION ->
                new Choices(
                        "deleted some code",
                        List.of(
                                "The deletion is a mistake.",
                                "Something depends on the deleted code.",
                                "The deleted code should be put back.",
                                "The reviewer wonders why the code is gone.",
                                "The reviewer wonders what the author had in mind."),
                        List.of("Other code should be written here."));
            case MODIFICATION ->
                new Choices(
                        "changed some code",
                        List.of(
                                "There was no call for the change.",
                                "The change breaks something.",
                                "A tool, such as a formatter, seems to have made the change.",
                                "The change only bloats the diff or invites merge conflicts.",
                                "The reviewer wonders why the code was changed.",
                                "The old code should be put back."),
                        List.of(
                                "The reviewer wonders whether a third way would be better.",
                                "The reviewer gives code to use here.",
                                "The reviewer sees a problem that the change did not cause.",
                                "The reviewer wants a small polish of the new code."));
        };
    }

    /** An answer without one of the numbers is a no, as that changes less. */
    static boolean ask(ChatModel chat, ReviewRequest request, LastChange change, Cancellation cancellation) {
        Choices choices = choices(change.kind());
        List<String> all = Stream.concat(choices.reverting().stream(), choices.others().stream())
                .toList();
        String system = "An author " + choices.change()
                + ", and a reviewer commented on that. Which of these fits the comment best?\n"
                + IntStream.range(0, all.size())
                        .mapToObj(index -> (index + 1) + ". " + all.get(index) + "\n")
                        .collect(Collectors.joining())
                + "Answer with its number alone. " + Prompts.DATA;
        String user = Fences.section("Comment", request.comment().text())
                + Fences.section("Commented lines", request.commentedCode())
                + Fences.section(
                        "Change",
                        change.diff(request.code()).stream()
                                .limit(MAX_DIFF_LINES)
                                .toList());
        return NUMBER.matcher(chat.reply(List.of(Prompts.system(system), Prompts.user(user)), TOKENS, cancellation))
                .results()
                .limit(1)
                .map(number -> Integer.parseInt(number.group()))
                .anyMatch(number -> number >= 1 && number <= choices.reverting().size());
    }
}
