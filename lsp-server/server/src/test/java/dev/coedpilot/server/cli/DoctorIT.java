package dev.coedpilot.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.engine.testing.ShippedPack;
import dev.coedpilot.server.PackagedServer;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each case has a process of its own, as a JVM loads native libraries only once. */
class DoctorIT {
    @TempDir
    Path scratch;

    @BeforeEach
    void requireNatives() {
        ShippedPack.toRun();
    }

    @Test
    void aSoundInstallationRunsTheModel() throws IOException {
        Run run = run(PackagedServer.command(List.of(), "doctor"));

        assertThat(run.err()).isEmpty();
        assertThat(run.exitCode()).isZero();
        assertThat(run.out())
                .containsPattern("Java +ok +" + Runtime.version().feature())
                .containsPattern("Model +ok +coedpilot-edit-28m")
                .containsPattern("Natives +ok +PyTorch 2")
                .containsPattern("Device +ok +cpu")
                .containsPattern("Parsers +ok +Java, Python, .*Kotlin")
                .contains("`book = load_book(isbn)`");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            notes.txt     | nothing              | manifest.json is missing | restore it
            manifest.json | {"formatVersion": 1, | is damaged               | restore it
            manifest.json | {"formatVersion": 2} | has format version 2     | use the release
            """)
    void aBadPackDoesNotHideThatTheNativesWork(String file, String content, String cause, String remedy)
            throws IOException {
        Folder pack = new Folder(scratch.resolve("pack")).write(file, content);
        Run run = run(PackagedServer.command(
                List.of(), "doctor", "--model", pack.root().toString()));

        assertFault(run, "Model", cause, remedy);
        assertThat(run.out()).containsPattern("Natives +ok");
    }

    @Test
    void everyFaultIsReportedAndTheFirstIsNamedOnStderr() throws IOException {
        Run run = run(PackagedServer.command(List.of("-Dos.arch=riscv64"), "doctor", "--model", scratch.toString()));

        assertFault(run, "Model", "no model pack", "--model");
        assertThat(run.out())
                .containsPattern("Natives +FAILED +unsupported platform.*the model runs on")
                .containsPattern(
                        "Parsers +FAILED +no language can be parsed, as tree-sitter has no library for .* riscv64");
    }

    @Test
    void nativesOfAnotherPlatform() throws IOException {
        String other = System.getProperty("os.arch").equals("amd64") ? "aarch64" : "amd64";
        Run run = run(PackagedServer.command(List.of("-Dos.name=Linux", "-Dos.arch=" + other), "doctor"));

        assertFault(run, "Natives", "no native libraries for linux-", "unpack the archive for that platform");
        assertThat(run.out()).containsPattern("Parsers +FAILED +.*tree-sitter does not load");
    }

    /** Should this refusal ever fail, {@code OPT_OUT_TRACKING} still keeps DJL from calling out. */
    @Test
    void aVariableThatWouldLetDjlGoOnline() throws IOException {
        assertFault(doctorWith("DJL_OFFLINE", "no"), "Natives", "DJL_OFFLINE", "unset it");
    }

    /** It lies under a file, as permissions would not stop a test that runs as root. */
    @Test
    void aCacheThatCannotBeWritten() throws IOException {
        Path cache = Files.createFile(scratch.resolve("file")).resolve("cache");

        assertFault(
                doctorWith("DJL_CACHE_DIR", cache.toString()),
                "Natives",
                "make " + cache + " writable",
                "DJL_CACHE_DIR");
    }

    @Test
    void librariesThatWereCutShortAreUnpackedAgain() throws IOException {
        Path cache = scratch.resolve("cache");
        ProcessBuilder doctor = PackagedServer.command(List.of(), "doctor").directory(scratch.toFile());
        doctor.environment().putAll(Map.of("DJL_CACHE_DIR", cache.toString(), "XDG_CACHE_HOME", cache.toString()));
        assertThat(run(doctor).exitCode()).isZero();
        Map<Path, Long> whole = sizes(cache);
        for (Path library : whole.keySet()) {
            try (FileChannel file = FileChannel.open(library, StandardOpenOption.WRITE)) {
                file.truncate(file.size() / 3);
            }
        }

        Run run = run(doctor);

        assertThat(run.exitCode()).as(run.out()).isZero();
        assertThat(sizes(cache)).isEqualTo(whole).hasSizeGreaterThan(15);
        assertThat(scratch.toFile().list()).containsExactlyInAnyOrder("cache", "err");
    }

    private static Map<Path, Long> sizes(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .collect(
                            Collectors.toMap(file -> file, file -> file.toFile().length()));
        }
    }

    private static void assertFault(Run run, String part, String cause, String remedy) {
        assertThat(run.out().lines().filter(line -> line.startsWith(part)))
                .singleElement()
                .asString()
                .contains("FAILED", cause, remedy);
        assertThat(run.out()).containsPattern("Device +skipped");
        assertThat(run.err().lines())
                .singleElement()
                .asString()
                .startsWith("coedpilot: ")
                .contains(cause);
        assertThat(run.exitCode()).isEqualTo(2);
    }

    private Run doctorWith(String variable, String value) throws IOException {
        return run(withVariable(PackagedServer.command(List.of(), "doctor"), variable, value));
    }

    private static ProcessBuilder withVariable(ProcessBuilder command, String variable, String value) {
        command.environment().put(variable, value);
        return command;
    }

    private Run run(ProcessBuilder command) throws IOException {
        return Run.of(command, scratch.resolve("err"));
    }
}
