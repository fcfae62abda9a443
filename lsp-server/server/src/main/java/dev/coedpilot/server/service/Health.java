package dev.coedpilot.server.service;

import java.util.Locale;
import java.util.Map;

/** What {@code /health} says. Mere load is no error, as a probe would restart the replica and burden the others. */
enum Health {
    OK(""),
    OVERLOADED(""),
    STUCK("the model is stuck"),
    FAILING("the model is failing"),
    STOPPING("the service is shutting down");

    private final String error;

    Health(String error) {
        this.error = error;
    }

    Refused refusal() {
        return new Refused(Refused.UNAVAILABLE, error);
    }

    Reply reply() {
        String status = name().toLowerCase(Locale.ROOT);
        return error.isEmpty()
                ? Reply.of(Map.of("status", status))
                : Reply.json(Refused.UNAVAILABLE, Map.of("status", status, "error", error));
    }
}
