package dev.coedpilot.inference.service;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.coedpilot.engine.model.Answer;
import dev.coedpilot.engine.model.LineOdds;
import dev.coedpilot.engine.model.Passage;
import dev.coedpilot.engine.model.Prompt;
import dev.coedpilot.engine.model.Question;
import dev.coedpilot.engine.model.Window;
import dev.coedpilot.engine.workspace.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The bodies of the service's requests and responses. {@code docs/service.md} has them as JSON, which is a contract. */
public final class Jobs {
    public static final String MODEL = "/v1/model";
    public static final String LOCATE = "/v1/locate";
    public static final String GENERATE = "/v1/generate";
    public static final String SCORE = "/v1/score";

    private static final JsonMapper JSON = JsonMapper.builder()
            .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
            // Later releases may add fields.
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(
                    DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES,
                    DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES,
                    DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES,
                    DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            // Half a character would not survive UTF-8.
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .build();

    static final int MAX_WINDOWS = 1024;
    private static final int MAX_ANSWERS = 20;
    private static final int MAX_TEXTS = 16;

    private Jobs() {}

    /** @param budget the tokens that it can read for one answer without keeping its client waiting */
    public record Model(String name, String device, int budget) {}

    /** Windows that share a prompt. */
    public record Group(Prompt prompt, List<Window> windows) {
        public Group {
            prompt = Excerpts.of(prompt);
            windows = windows.stream().map(Excerpts::of).toList();
        }
    }

    public record Locate(List<Group> groups) {
        public Locate {
            requireCount(
                    "windows",
                    groups.stream().mapToInt(group -> group.windows().size()).sum(),
                    MAX_WINDOWS);
        }

        static Locate of(List<Passage> passages) {
            List<Group> groups = new ArrayList<>();
            for (int start = 0, end = 1; end <= passages.size(); end++) {
                Prompt prompt = passages.get(start).prompt();
                if (end == passages.size() || !passages.get(end).prompt().equals(prompt)) {
                    groups.add(new Group(
                            prompt,
                            passages.subList(start, end).stream()
                                    .map(Passage::window)
                                    .toList()));
                    start = end;
                }
            }
            return new Locate(groups);
        }

        public List<Passage> passages() {
            return groups.stream()
                    .flatMap(group -> group.windows().stream().map(window -> new Passage(group.prompt(), window)))
                    .toList();
        }
    }

    /** For each window, an entry for each line. */
    public record Labels(List<List<LineOdds>> labels) {
        public Labels {
            labels = labels.stream().map(List::copyOf).toList();
        }
    }

    public record Generate(Question question, int count) {
        public Generate {
            question = Excerpts.of(question);
            requireCount("answers", count, MAX_ANSWERS);
        }
    }

    public record Answers(List<Answer> answers) {
        public Answers {
            answers = List.copyOf(answers);
        }
    }

    public record Score(Question question, List<List<String>> texts) {
        public Score {
            question = Excerpts.of(question);
            texts = texts.stream().map(List::copyOf).toList();
            requireCount("texts", texts.size(), MAX_TEXTS);
        }
    }

    public record Scores(List<Double> probabilities) {
        public Scores {
            probabilities = List.copyOf(probabilities);
        }
    }

    public record Refusal(String error) {}

    static void requireCount(String things, int count, int most) {
        if (count < 1 || count > most) {
            throw new BadInputException("there must be from 1 to " + most + " " + things + ", not " + count);
        }
    }

    public static String write(Object body) {
        try {
            return JSON.writeValueAsString(body);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** @throws BadInputException with neither the text nor a cause that quotes it, as it is somebody's code */
    @SuppressWarnings("UnusedException")
    public static <T> T read(String json, Class<T> type) {
        try {
            return Optional.ofNullable(JSON.readValue(json, type))
                    .orElseThrow(() -> new BadInputException("the body is null"));
        } catch (JsonMappingException e) {
            String path = e.getPath().stream()
                    .map(step -> step.getFieldName() == null ? "[" + step.getIndex() + "]" : "." + step.getFieldName())
                    .collect(Collectors.joining("", "body", ""));
            throw new BadInputException(
                    e.getCause() instanceof BadInputException limit
                            ? String.valueOf(limit.getMessage())
                            : path + " is missing, or not what it should be");
        } catch (JsonProcessingException e) {
            throw new BadInputException("the body is not JSON");
        }
    }
}
