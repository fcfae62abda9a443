package dev.coedpilot.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Every released command line is still taken, and means the same when a flag is left out. */
class CommandLineContractTest {
    static Stream<Arguments> rows() throws IOException {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> releases = Files.list(Path.of("src/test/resources/contract"))) {
            for (Path release : releases.sorted().toList()) {
                lines.addAll(Files.readAllLines(release.resolve("commands.txt")));
            }
        }
        return lines.stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(line -> line.split(" *\\| *", -1))
                .flatMap(row -> Stream.of(row[0].split(", ", -1))
                        .map(command -> Arguments.of(command, row[1], List.of(row[2].split(" +", -1)))));
    }

    @ParameterizedTest
    @MethodSource("rows")
    void aCommandTakesItsFlagsAndHasTheSameDefaults(String command, String kind, List<String> flags) {
        CommandSpec plain = parsed(command);
        // The replay would take the name of a command that is gone for a clone.
        assertThat(plain.qualifiedName())
                .endsWith(command.equals("CLONE") ? "coedpilot-bench" : command.split(" ", -1)[0]);

        for (String flag : flags) {
            CommandSpec given = parsed(command + " " + flag);
            if (kind.equals("defaults")) {
                String name = flag.split("=", -1)[0];
                Object value = given.findOption(name).getValue();
                assertThat(value).as(flag).isEqualTo(plain.findOption(name).getValue());
            }
        }
    }

    /** It throws if the line is refused. */
    private static CommandSpec parsed(String line) {
        List<CommandLine> commands =
                ReplayCommand.commandLine().parseArgs(line.split(" ", -1)).asCommandLineList();
        return commands.get(commands.size() - 1).getCommandSpec();
    }
}
