package dev.coedpilot.engine.review.llm;

import dev.coedpilot.engine.model.ChatModel;
import dev.coedpilot.engine.review.Revision;
import java.util.function.Supplier;

/** Reviews by an LLM, and where that fails without it. */
public final class Fallback {
    private Fallback() {}

    public static Revision revise(Supplier<Revision> byLlm, Supplier<Revision> withoutLlm) {
        try {
            return byLlm.get();
        } catch (ChatModel.Failure failure) {
            return withoutLlm.get().noting("Answered without the LLM: " + failure.getMessage() + ".");
        }
    }
}
