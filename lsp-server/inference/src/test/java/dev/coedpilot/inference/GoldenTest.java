package dev.coedpilot.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.model.Prompt;
import dev.coedpilot.engine.model.Question;
import dev.coedpilot.engine.model.Window;
import dev.coedpilot.engine.testing.ShippedPack;
import java.io.IOException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks the Java side against what the Python side wrote to {@code models/golden}. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class GoldenTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    private Tokenizer tokenizer;
    private InputFormat format;
    private final Map<Precision, TorchModule> modules = new EnumMap<>(Precision.class);
    private final Map<Precision, Network> networks = new EnumMap<>(Precision.class);

    @BeforeEach
    void loadOnce() throws Exception {
        ModelPack pack = ModelPack.open(ShippedPack.toRun());
        if (tokenizer == null) {
            DjlRuntime.start();
            tokenizer = new Tokenizer(pack.tokenizer());
            format = new InputFormat(tokenizer);
            for (Precision precision : Precision.values()) {
                modules.put(precision, new TorchModule(pack.network()));
                networks.put(precision, new Network(modules.get(precision), precision));
            }
        }
    }

    @AfterAll
    void unload() {
        modules.values().forEach(TorchModule::close);
        Optional.ofNullable(tokenizer).ifPresent(Tokenizer::close);
    }

    @Test
    void textsHaveTheSameIdsAndDecodeBack() throws IOException {
        assertThat(golden().get("texts")).hasSizeGreaterThan(30).allSatisfy(text -> {
            assertThat(tokenizer.encode(text.get("text").asText())).isEqualTo(ids(text.get("ids")));
            assertThat(tokenizer.decode(ids(text.get("ids"))))
                    .isEqualTo(text.get("text").asText());
        });
    }

    @Test
    void halfACharacterSpoilsOnlyItself() {
        assertThat(tokenizer.decode(tokenizer.encode("😀 \uD83D 😀"))).isEqualTo("😀 \uFFFD 😀");
    }

    @ParameterizedTest
    @MethodSource("cases")
    void inputsHaveTheSameIds(JsonNode golden) {
        Question question = question(golden);

        assertThat(format.prompt(question.prompt())).isEqualTo(ids(golden.get("contextIds")));
        assertThat(format.window(question.window())).isEqualTo(ids(golden.get("windowIds")));
        assertThat(format.question(question.place())).isEqualTo(ids(golden.get("questionIds")));
        assertThat(format.answerLines(ids(golden.get("answerIds"))))
                .isEqualTo(question.place().after());
    }

    @ParameterizedTest
    @MethodSource("cases")
    void lineLabelsHaveTheSameProbabilities(JsonNode golden) {
        double[] expected =
                JSON.convertValue(golden.get("lineProbabilities"), new TypeReference<List<List<Double>>>() {}).stream()
                        .flatMap(List::stream)
                        .mapToDouble(value -> value)
                        .toArray();

        networks.forEach((precision, network) -> {
            // The second call finds the prompt in the cache.
            for (int call = 0; call < 2; call++) {
                double[] actual = network.label(ids(golden.get("contextIds")), ids(golden.get("windowIds"))).stream()
                        .flatMapToDouble(
                                odds -> Arrays.stream(new double[] {odds.keep(), odds.insert(), odds.replace()}))
                        .toArray();
                assertThat(actual)
                        .as("%s", precision)
                        .containsExactly(expected, within(precision == Precision.FP32 ? 1e-4 : 3e-3));
            }
        });
    }

    /** The answer grows between two other beams and changes places with them, as it would in a search. */
    @ParameterizedTest
    @MethodSource("cases")
    void answersHaveTheSameProbabilitiesAmongOtherBeams(JsonNode golden) {
        List<Integer> input = Stream.of("contextIds", "windowIds", "questionIds")
                .flatMap(part -> ids(golden.get(part)).stream())
                .toList();
        List<Integer> answer = ids(golden.get("answerIds"));

        networks.forEach((precision, network) -> {
            TokenTree tree = network.continuations(input);
            double[] actual = new double[answer.size()];
            float[] next = tree.root();
            for (int step = 0; step < answer.size(); step++) {
                actual[step] = next[answer.get(step)];
                int[] tokens = {500 + step, 900 + step, 1300 + step};
                tokens[step % 3] = answer.get(step);
                next = tree.grow(step == 0 ? new int[3] : new int[] {2, 0, 1}, tokens)[step % 3];
            }
            assertThat(actual)
                    .as("%s", precision)
                    .containsExactly(
                            JSON.convertValue(golden.get("answerLogProbabilities"), double[].class),
                            within(precision == Precision.FP32 ? 1e-3 : 3e-2));
        });
    }

    static Stream<Named<JsonNode>> cases() throws IOException {
        return golden().get("cases")
                .valueStream()
                .map(golden -> Named.of(golden.get("name").asText(), golden));
    }

    private static JsonNode golden() throws IOException {
        return JSON.readTree(ShippedPack.MODELS.resolve("golden/cases.json").toFile());
    }

    private static Question question(JsonNode golden) {
        JsonNode window = golden.get("window");
        List<Window.Line> lines = IntStream.range(0, window.get("lines").size())
                .mapToObj(line -> new Window.Line(
                        window.get("lines").get(line).asText(),
                        window.get("edited").get(line).asBoolean()))
                .toList();
        return new Question(
                new Prompt(
                        golden.get("description").asText(),
                        List.of(JSON.convertValue(golden.get("priors"), Change[].class))),
                new Window(window.get("path").asText(), lines),
                JSON.convertValue(golden.get("edit"), Change.class));
    }

    private static List<Integer> ids(JsonNode array) {
        return List.of(JSON.convertValue(array, Integer[].class));
    }
}
