package dev.coedpilot.server.backend;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.history.History;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.index.Embeddings;
import dev.coedpilot.engine.index.ProjectIndex;
import dev.coedpilot.engine.model.Answer;
import dev.coedpilot.engine.model.LineOdds;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.predict.Stopwatch;
import dev.coedpilot.engine.review.Category;
import dev.coedpilot.engine.review.LastChange;
import dev.coedpilot.engine.review.ReviewRequest;
import dev.coedpilot.engine.review.Revision;
import dev.coedpilot.engine.review.llm.Example;
import dev.coedpilot.engine.review.llm.Strategy;
import dev.coedpilot.engine.secrets.Secrets;
import dev.coedpilot.engine.testing.FlatMeter;
import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.engine.testing.StubEndpoint;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.ProjectFolder;
import dev.coedpilot.engine.workspace.Scope;
import dev.coedpilot.engine.workspace.Snapshot;
import dev.coedpilot.inference.service.Jobs;
import dev.coedpilot.server.review.Llm;
import dev.coedpilot.server.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;

/**
 * The engine, from the scan to the requests, with a model service and an LLM that answer as badly as they can: they
 * keep a mask, copy one, damage one and make one up.
 */
class SecretsStayHomeTest {
    private static final Pattern MASK = Pattern.compile("COEDMASK\\d+X");
    private static final Pattern CODE = Pattern.compile("(?s)Code:\n`{3,}\n(.*?)\n`{3,}\n");
    private static final int PLACES = 4;

    private final List<String> warnings = new ArrayList<>();
    private Path temporary;
    private StubEndpoint service;
    private StubEndpoint chat;

    @BeforeTry
    void start() throws IOException {
        temporary = Files.createTempDirectory("planted");
        service = new StubEndpoint();
        service.always(exchange -> StubEndpoint.status(200, Jobs.write(serve(last(service))), "Connection", "close")
                .send(exchange));
        chat = new StubEndpoint();
        chat.always(exchange -> StubEndpoint.saying(talk(last(chat))).send(exchange));
    }

    @AfterTry
    void stop() throws IOException {
        service.close();
        chat.close();
        try (Stream<Path> files = Files.walk(temporary)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    @Property(seed = "1", tries = 6, edgeCases = EdgeCasesMode.NONE, shrinking = ShrinkingMode.OFF)
    void noPlantedSecretIsSentStoredOrCopiedAndNoMaskIsWritten(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        Planted planted = new Planted(random);
        PredictionInput input = scanned(planted).describedAs("The new password is " + planted.password());
        Path store = temporary.resolve("examples.jsonl");
        Settings settings = settings(store, List.of(Strategy.values()).get(random.nextInt(Strategy.values().length)));
        Llm llm = new Llm(settings::llm, Clock.systemUTC(), warnings::add);
        List<String> paths = List.copyOf(input.snapshot().files().keySet());
        try (Engine engine = engine(settings, llm)) {
            engine.predict(predictor -> predictor.predict(input, Scope.PROJECT, Cancellation.NEVER));
            for (int count = 0; count < PLACES; count++) {
                String path = paths.get(random.nextInt(paths.size()));
                Text text = input.snapshot().text(path);
                LineRange line = new LineRange(0, text.size()).line(random.nextInt(text.size()));
                List<Option> options = engine.predict(
                        predictor -> predictor.options(input, new Place(path, line), 10, Cancellation.NEVER));
                options.forEach(option -> assertSpreadsNothing(planted, text, text.replace(line, option.lines())));
                String checked = text.line(line.start()) + " # checked";
                // On a line of a key, the remark would make another key.
                if (!Secrets.areAdded(path, text, new Replacement(line, List.of(checked)))) {
                    assertThat(options)
                            .extracting(option -> option.text().strip())
                            .contains(checked.strip());
                }
                ReviewRequest request = ReviewRequest.of(
                                path, text, "Replace `3` with `4`, and use " + planted.token(), Optional.of(line))
                        .after(LastChange.between(planted.before.get(path), text, line));
                Revision byRules = engine.revise(request, Cancellation.NEVER);
                for (Revision revision : List.of(byRules, llm.revise(request, () -> byRules, Cancellation.NEVER))) {
                    assertThat(revision.intention() + revision.message()).doesNotContain(planted.secrets);
                    if (revision.category() != Category.REVERSION) {
                        revision.options()
                                .forEach(option -> assertSpreadsNothing(planted, text, option.appliedTo(text)));
                    }
                }
                llm.learn(Example.of(path, request.comment().text(), text, text.replace(line, List.of("retries = 4"))));
            }
        }

        assertThat(service.requests())
                .extracting(request -> request.path().substring(request.path().lastIndexOf("/v1")))
                .contains(Jobs.LOCATE, Jobs.GENERATE);
        assertThat(Map.of(
                        "service", String.join("", service.bodies()),
                        "LLM", String.join("", chat.bodies()),
                        "store", Files.readString(store)))
                .allSatisfy((exit, sent) -> {
                    assertThat(planted.secrets).as(exit).noneMatch(sent::contains);
                    assertThat(sent).as(exit).containsPattern(MASK);
                });
        assertThat(String.join("", warnings) + " ").doesNotContain(planted.secrets);
    }

    private static void assertSpreadsNothing(Planted planted, Text before, Text after) {
        String old = before.content();
        String now = after.content();
        assertThat(now).doesNotContain("COED");
        assertThat(planted.secrets)
                .noneMatch(secret -> now.indexOf(secret) != now.lastIndexOf(secret)
                        || (now.contains(secret) && !old.contains(secret)));
    }

    private PredictionInput scanned(Planted planted) {
        Folder project = new Folder(temporary.resolve("project"));
        planted.after.forEach((path, text) -> project.write(path, text.content()));
        ProjectFolder folder = new ProjectFolder(project.root());
        Snapshot now = folder.scan(Cancellation.NEVER);
        History history = History.EMPTY;
        for (String path : now.files().keySet()) {
            history = history.with(path, planted.before.get(path), now.text(path));
        }
        return new PredictionInput(now, history.edits(), "");
    }

    private Settings settings(Path store, Strategy strategy) {
        JsonObject json = new JsonObject();
        json.addProperty("serviceUrl", service.url());
        json.addProperty("serviceTimeout", 120);
        json.addProperty("llmUrl", chat.url());
        json.addProperty("llmStrategy", strategy.name().toLowerCase(Locale.ROOT));
        json.addProperty("llmFollowUps", true);
        json.addProperty("learn", true);
        json.addProperty("examples", store.toString());
        return Settings.defaults().overriddenBy(json);
    }

    /** All that a transformer does is done by the service. */
    private static Engine engine(Settings settings, Llm llm) {
        Models none = Models.none();
        return new Engine(
                Backend.onProcessor(
                        new Models(new FlatMeter(6), none.lines(), none.edits(), none.scorer(), none.dependencies()),
                        () -> {}),
                () -> settings,
                llm,
                Clock.systemUTC(),
                backend -> assertThat(backend.device()).as(backend.note()).isEqualTo("remote"),
                new ProjectIndex(new Embeddings()),
                new Stopwatch());
    }

    private static StubEndpoint.Request last(StubEndpoint endpoint) {
        return endpoint.requests().get(endpoint.requests().size() - 1);
    }

    private static Object serve(StubEndpoint.Request request) {
        if (request.path().endsWith(Jobs.LOCATE)) {
            return new Jobs.Labels(Jobs.read(request.body(), Jobs.Locate.class).passages().stream()
                    .map(passage -> Collections.nCopies(passage.window().lines().size(), new LineOdds(0.5, 0, 0.5)))
                    .toList());
        } else if (request.path().endsWith(Jobs.SCORE)) {
            return new Jobs.Scores(Collections.nCopies(
                    Jobs.read(request.body(), Jobs.Score.class).texts().size(), 0.1));
        } else if (request.path().endsWith(Jobs.GENERATE)) {
            String line = String.join(
                    "",
                    Jobs.read(request.body(), Jobs.Generate.class)
                            .question()
                            .place()
                            .before());
            return new Jobs.Answers(endings(request.body()).stream()
                    .map(ending -> new Answer(List.of(line + ending), 0.1))
                    .toList());
        }
        return new Jobs.Model("stub", "cpu", 40_000);
    }

    private static List<String> endings(String request) {
        return List.of(
                " # checked",
                " COEDMASK1X",
                " COEDMASK1",
                " COEDMASK9999X",
                " COEDMASK" + (1 + request.length() % 9) + "X");
    }

    private static String talk(StubEndpoint.Request request) {
        List<String> messages =
                JsonParser.parseString(request.body()).getAsJsonObject().getAsJsonArray("messages").asList().stream()
                        .map(message -> message.getAsJsonObject().get("content").getAsString())
                        .toList();
        Matcher code = CODE.matcher(messages.get(messages.size() - 1));
        if (messages.get(0).contains("TEMPLATE") || !code.find()) {
            return "TEMPLATE: 6\nOLD: old\nNEW: new";
        }
        List<String> endings = endings(request.body());
        return "```\n"
                + code.group(1).replaceAll("(?m)$", endings.get(request.body().length() % endings.size())) + "\n```";
    }
}
