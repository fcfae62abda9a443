package dev.coedpilot.server.cli;

import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.server.verify.BuildCommand;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code suggest} that steer the known lane. */
final class KnownOptions {
    private static final Pattern NAME = Pattern.compile("[\\p{L}_$][\\p{L}\\p{N}_$]*");

    @Option(
            names = "--known",
            description = "Only what your changes of declarations have surely broken. It loads no model.")
    boolean alone;

    @Option(
            names = "--value",
            paramLabel = "NAME=EXPR",
            description = "What calls pass for a new parameter. It can be repeated.")
    List<String> values = new ArrayList<>();

    @Option(
            names = "--verify",
            paramLabel = "COMMAND",
            description =
                    "Your build or type check. Its errors find more places, and fixes that add errors are taken back.")
    @Nullable
    String verify;

    @Option(
            names = "--verifyTimeout",
            paramLabel = "SECONDS",
            description = "How long one run of it may take. Default: ${DEFAULT-VALUE}.")
    int verifyTimeout = 600;

    /** The expressions, by the parameters' names. */
    Map<String, String> values() {
        Map<String, String> byName = new HashMap<>();
        for (String value : values) {
            String[] parts = value.split("=", 2);
            String name = parts[0].strip();
            if (parts.length < 2 || !NAME.matcher(name).matches()) {
                throw new BadInputException(
                        "--value takes a parameter's name, = and an expression, not '" + value + "'");
            }
            String expression = parts[1].strip();
            if (expression.isEmpty() || expression.lines().count() > 1) {
                throw new BadInputException("--value " + name + "= needs an expression of one line");
            }
            if (!byName.computeIfAbsent(name, unused -> expression).equals(expression)) {
                throw new BadInputException("--value gives " + name + " two different values");
            }
        }
        return byName;
    }

    Optional<BuildCommand> build(Path folder) {
        if (verify != null && verify.isBlank()) {
            throw new BadInputException("--verify needs a command");
        }
        if (verifyTimeout < 1) {
            throw new BadInputException("--verifyTimeout must be 1 or more, not " + verifyTimeout);
        }
        return Optional.ofNullable(verify)
                .map(command -> new BuildCommand(command, folder, Duration.ofSeconds(verifyTimeout)));
    }
}
