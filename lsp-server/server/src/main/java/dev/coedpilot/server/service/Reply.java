package dev.coedpilot.server.service;

import dev.coedpilot.inference.service.Jobs;
import java.util.HashMap;
import java.util.Map;

record Reply(int status, Map<String, String> headers, String body) {
    private static final int OK = 200;
    private static final String TYPE = "Content-Type";

    static Reply of(Object body) {
        return json(OK, body);
    }

    static Reply text(String type, String body) {
        return new Reply(OK, Map.of(TYPE, type), body);
    }

    static Reply json(int status, Object body) {
        return new Reply(status, Map.of(TYPE, "application/json"), Jobs.write(body));
    }

    Reply with(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(headers);
        all.putAll(more);
        return new Reply(status, Map.copyOf(all), body);
    }
}
