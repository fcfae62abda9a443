package dev.coedpilot.server.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.server.cli.Cli;
import dev.coedpilot.server.cli.Run;
import dev.coedpilot.server.cli.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every released flag is still taken. The scenarios check what the flags do. */
class CommandLineContractTest {
    /** It stops a command before it runs. The refusal is another if anything else on the line is wrong too. */
    private static final String UNKNOWN = "--no-such-flag";

    static Stream<Arguments> rows() throws IOException {
        return Releases.lines("commands.txt").stream()
                .map(line -> line.split(" *\\| *", -1))
                .flatMap(row -> Stream.of(row[0].split(", ", -1))
                        .map(command -> Arguments.of(command, row[1], List.of(row[2].split(" +", -1)))));
    }

    @ParameterizedTest
    @MethodSource("rows")
    void aCommandTakesItsFlagsAndNamesTheSameDefaults(String command, String kind, List<String> flags) {
        String refusal = Run.of(command, UNKNOWN).err();
        assertThat(refusal).contains(UNKNOWN);

        for (String flag : flags) {
            String[] apart = (command + " " + UNKNOWN + " " + flag.replaceFirst("=", " ")).split(" ", -1);
            assertThat(Run.of(command, UNKNOWN, flag).err()).as(flag).isEqualTo(refusal);
            assertThat(Run.of(apart).err()).as(flag).isEqualTo(refusal);
            if (kind.equals("defaults")) {
                String[] parts = flag.split("=", 2);
                assertThat(helpOf(command, parts[0]))
                        .as(flag)
                        .containsPattern("Default: (.* )?%1$s[.,]?( |$)|\\b%1$s \\(the default\\)"
                                .formatted(Pattern.quote(parts[1])));
            }
        }
    }

    private static String helpOf(String command, String flag) {
        return Stream.of(Run.of(command, "--help").out().split("\\R {2,6}(-\\w, )?(?=--)", -1))
                .filter(entry -> entry.startsWith(flag + "="))
                .findFirst()
                .orElseThrow()
                .replaceAll("(?<=\\d\\.)\\R +(?=\\d)", "")
                .replaceAll("\\s+", " ");
    }

    /** No input causes one, so stdout has to. */
    @Test
    void aFaultInTheProgramExitsWith3AndOneLine() {
        OutputStream faulty = new OutputStream() {
            @Override
            public void write(int data) {
                throw new IllegalStateException("a fault");
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal =
                new Terminal(InputStream.nullInputStream(), faulty, new PrintStream(err, true, UTF_8), false);

        assertThat(Cli.run(terminal, "examples")).isEqualTo(3);
        assertThat(err.toString(UTF_8)).hasLineCount(1).contains("a fault");
    }
}
