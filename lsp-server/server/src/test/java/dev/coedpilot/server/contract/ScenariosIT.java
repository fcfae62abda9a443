package dev.coedpilot.server.contract;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.coedpilot.engine.testing.ShippedPack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.yaml.snakeyaml.Yaml;

/** Plays each release's scenarios on the product. {@code -Dscenario=service} picks one by its name. */
class ScenariosIT {
    private static final String HOME = "coedpilot.home";

    @TempDir
    Path scratch;

    /** As the launcher does, for the commands that run in this JVM. */
    @BeforeAll
    static void nameTheFolderOfTheModels() {
        System.setProperty(HOME, ShippedPack.MODELS.getParent().toString());
    }

    @AfterAll
    static void forgetIt() {
        System.clearProperty(HOME);
    }

    static List<Path> scenarios() throws IOException {
        return Releases.files(System.getProperty("scenario", "") + ".yaml").stream()
                .map(Releases.FOLDER::relativize)
                .toList();
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    @Timeout(600)
    void theProductStillAnswersAsReleased(Path name) throws IOException {
        ShippedPack.toRun();
        Path file = Releases.FOLDER.resolve(name);
        JsonNode scenario = new ObjectMapper().valueToTree(new Yaml().load(Files.readString(file)));

        play(file, scenario, /* asCommands= */ false);
        if (scenario.path("alsoAsCommands").asBoolean()) {
            play(file, scenario, /* asCommands= */ true);
        }
    }

    private void play(Path file, JsonNode scenario, boolean asCommands) throws IOException {
        Path folder = Files.createTempDirectory(scratch, "play").toRealPath();
        try (ScenarioPlayer player = new ScenarioPlayer(file.getParent(), folder, asCommands)) {
            for (JsonNode step : scenario.required("steps")) {
                try {
                    player.play(step);
                } catch (AssertionError | Exception e) {
                    throw new AssertionError(
                            Releases.FOLDER.relativize(file) + ": " + e.getMessage() + "\nin the step " + step, e);
                }
            }
        }
    }
}
