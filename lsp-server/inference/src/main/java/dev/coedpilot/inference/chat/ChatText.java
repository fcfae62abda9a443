package dev.coedpilot.inference.chat;

import java.util.regex.Pattern;

/** Keeps a chat model's own markup apart from the text that it works on. */
final class ChatText {
    /** Servers take these for the ends of turns even inside a message. */
    private static final String MARKUP =
            "(?=[|｜]|/?s>|/?think>|(?:start|end)_of_turn>|[be]os>|</?SYS>>|/?(?:INST|SYSTEM_PROMPT)])";

    private static final Pattern LIVE = Pattern.compile("([<\\[])" + MARKUP);
    private static final Pattern DEFUSED = Pattern.compile("([<\\[])\u200B" + MARKUP);

    /** Some templates write the opening tag themselves, so that the reply has only the closing one. */
    private static final Pattern REASONING =
            Pattern.compile("(?s)\\A\\s*+<(think|thinking|reasoning)>.*?(?:</\\1>|\\z)|\\A.*?(?m:^)</think>");

    private ChatText() {}

    static String toSend(String text) {
        return LIVE.matcher(text).replaceAll("$1\u200B");
    }

    static String received(String reply) {
        return DEFUSED.matcher(REASONING.matcher(reply).replaceFirst("")).replaceAll("$1");
    }
}
