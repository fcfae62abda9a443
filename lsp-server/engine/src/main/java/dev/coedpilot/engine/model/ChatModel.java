package dev.coedpilot.engine.model;

import dev.coedpilot.engine.text.Cancellation;
import java.util.List;

/** A large language model that follows instructions. It may be slow, far away and wrong. */
@FunctionalInterface
public interface ChatModel {
    enum Role {
        SYSTEM,
        USER,
        ASSISTANT
    }

    record Message(Role role, String text) {}

    /** There is no usable reply. The message is one line that names the cause. */
    final class Failure extends RuntimeException {
        public Failure(String message) {
            super(message);
        }

        public Failure(String message, Throwable cause) {
            super(message, cause);
        }
    }

    /**
     * Its whole answer, without any reasoning ahead of it. It is never blank or cut off.
     *
     * @param tokens about the most that a sensible answer takes
     * @throws Failure if there is none
     */
    String reply(List<Message> messages, int tokens, Cancellation cancellation);
}
