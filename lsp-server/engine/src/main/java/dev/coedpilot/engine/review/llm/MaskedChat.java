package dev.coedpilot.engine.review.llm;

import dev.coedpilot.engine.model.ChatModel;
import dev.coedpilot.engine.secrets.Masks;
import dev.coedpilot.engine.text.Cancellation;
import java.util.List;

/** One conversation, in which the LLM reads and writes masks, and we read and write the values. */
record MaskedChat(ChatModel chat, Masks masks) implements ChatModel {
    static final String MISPLACED = "the LLM copied or damaged the mask of a secret";

    @Override
    public String reply(List<Message> messages, int tokens, Cancellation cancellation) {
        List<Message> masked = messages.stream()
                .map(message -> message.role() == Role.SYSTEM
                        ? message
                        : new Message(message.role(), masks.hide(message.text())))
                .toList();
        return masks.restore(chat.reply(masked, tokens, cancellation)).orElseThrow(() -> new Failure(MISPLACED));
    }
}
