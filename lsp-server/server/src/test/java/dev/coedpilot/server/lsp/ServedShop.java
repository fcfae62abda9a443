package dev.coedpilot.server.lsp;

import static dev.coedpilot.server.lsp.Connection.json;

import com.fasterxml.jackson.databind.JsonNode;
import dev.coedpilot.engine.syntax.Sources;
import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.server.backend.Backend;
import dev.coedpilot.server.settings.Settings;
import dev.coedpilot.syntax.Languages;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** For tests of the known lane, through a server that has no model. Rounds run when a test asks. */
abstract class ServedShop {
    static final String STOCK = """
            def count_items(shelf):
                return len(shelf)


            def weigh(box, scale):
                return scale.read(box)
            """;

    @TempDir
    Path root;

    Folder folder;
    Connection server;
    Editor editor;
    volatile Supplier<Backend> loader = () -> Backend.NONE;
    volatile Sources sources = Languages.sources();

    @BeforeEach
    void startTheServer() throws IOException {
        folder = new Folder(root).write("stock.py", STOCK);
        Clock clock = Clock.fixed(Instant.EPOCH, ZoneOffset.UTC);
        server = Connection.inThisJvm(
                new Server(Settings.defaults(), "test", setup -> loader.get(), () -> sources, clock));
        editor = new Editor(server, folder);
    }

    @AfterEach
    void stopTheServer() {
        server.close();
    }

    static String caller(String call) {
        return "import stock\n\n\ndef run(one, two):\n    return stock." + call + "\n";
    }

    /** Writes {@code use0.py} and so on. */
    void writeCallers(int count, String call) {
        IntStream.range(0, count).forEach(number -> folder.write("use" + number + ".py", caller(call)));
    }

    void start() {
        start("{}");
    }

    void start(String capabilities) {
        editor.initialize(capabilities, "{automatic: false}");
        editor.open("stock.py");
    }

    void rename() {
        editor.retype("stock.py", "count_items", "tally");
    }

    void round() {
        server.result("coedpilot/predict", json("{}"));
    }

    /** After a round, each known flag as in {@code use0.py:5}. */
    List<String> known() {
        round();
        return server.result("coedpilot/standing", json("{}")).findValues("location").stream()
                .filter(location -> location.get("certainty").asText().equals("known"))
                .map(location ->
                        root.toUri().relativize(URI.create(location.get("uri").asText())) + ":"
                                + (location.at("/range/start/line").asInt() + 1))
                .toList();
    }

    JsonNode changes() {
        return server.result("coedpilot/changes", json("{}")).get("changes");
    }

    List<String> summaries() {
        return changes().findValuesAsText("summary");
    }

    JsonNode finish(String values) {
        return server.result(
                "coedpilot/finish", json("{id: ?, values: ?}", changes().at("/0/id"), json(values)));
    }

    void finishAll() {
        editor.apply(finish("{}").get("edit"));
    }

    List<String> titles(String path, int line) {
        return editor.codeActions(
                        path, json("{start: {line: ?, character: 0}, end: {line: ?, character: 0}}", line, line))
                .valueStream()
                .map(action -> action.get("title").asText())
                .toList();
    }
}
