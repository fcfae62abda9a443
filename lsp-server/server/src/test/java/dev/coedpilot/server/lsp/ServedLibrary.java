package dev.coedpilot.server.lsp;

import static dev.coedpilot.server.Library.NEW_NAME;
import static dev.coedpilot.server.Library.OLD_NAME;
import static dev.coedpilot.server.lsp.Connection.json;

import com.fasterxml.jackson.databind.JsonNode;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.syntax.Sources;
import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.engine.testing.ShippedPack;
import dev.coedpilot.inference.LocalModel;
import dev.coedpilot.server.Library;
import dev.coedpilot.server.backend.Backend;
import dev.coedpilot.server.backend.LocalSetup;
import dev.coedpilot.server.settings.Settings;
import dev.coedpilot.syntax.Languages;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** For tests of a server in their own JVM, on the {@link Library}. They share one load of the shipped model. */
abstract class ServedLibrary {
    static final String REVIEWS_PATH = "web pages/reviews.py";
    static final String RENAME = "def fetch_book(isbn): > def load_book(isbn):";

    static LocalModel model;

    @TempDir
    Path root;

    Folder folder;
    Connection server;
    Editor editor;

    /** What a test puts between the server and the model. */
    volatile UnaryOperator<Models> tampering = models -> models;

    /** The server's clock moves only when a test sets this, so no outcome depends on the machine's speed. */
    volatile Duration ahead = Duration.ZERO;

    private volatile Sources sources = Languages.sources();

    @BeforeAll
    static void loadTheModel() {
        model = LocalModel.load(ShippedPack.toRun());
    }

    @AfterAll
    static void closeTheModel() {
        Optional.ofNullable(model).ifPresent(LocalModel::close);
    }

    @BeforeEach
    void startTheServer() throws IOException {
        folder = Library.writeTo(root);
        Clock clock = new Clock() {
            @Override
            public Instant instant() {
                return Instant.EPOCH.plus(ahead);
            }

            @Override
            public ZoneId getZone() {
                return ZoneOffset.UTC;
            }

            @Override
            public Clock withZone(ZoneId zone) {
                return this;
            }
        };
        server = Connection.inThisJvm(new Server(Settings.defaults(), "test", this::load, () -> sources, clock));
        editor = new Editor(server, folder);
    }

    /** Before {@code initialize}: with no language the known lane finds nothing, so every flag is a guess. */
    void leaveAllToGuessing() {
        sources = Sources.NONE;
    }

    Backend load(LocalSetup setup) {
        return Backend.onProcessor(tampering.apply(model.models()), () -> {});
    }

    @AfterEach
    void stopTheServer() {
        server.close();
    }

    void renameTheFunction(String capabilities) {
        editor.initialize(capabilities, "{}");
        renameTheFunction();
    }

    void renameTheFunction() {
        editor.open("catalog.py");
        editor.retype("catalog.py", OLD_NAME, NEW_NAME);
    }

    void configure(String settings) {
        server.send("workspace/didChangeConfiguration", json("{settings: {coedpilot: ?}}", json(settings)));
    }

    List<String> locatedUris() {
        return server.result("coedpilot/locations", json("{}")).findValuesAsText("uri");
    }

    JsonNode lastStatus() {
        List<JsonNode> all = server.received("coedpilot/status");
        return all.get(all.size() - 1);
    }

    List<String> messages() {
        return server.received("window/showMessage").stream()
                .map(params -> params.get("message").asText())
                .toList();
    }
}
