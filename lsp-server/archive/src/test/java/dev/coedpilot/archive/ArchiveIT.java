package dev.coedpilot.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.coedpilot.bench.client.Buffer;
import dev.coedpilot.bench.client.ServerProcess;
import dev.coedpilot.engine.testing.Folder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The archive as a user gets it: in a folder with a space and an accent, started through links. */
class ArchiveIT {
    private static final String CATALOG = "def fetch_book(isbn):\n    return shelves.get(isbn)\n";
    private static final String LOANS = """
            import catalog


            def lend(isbn, reader):
                book = catalog.fetch_book(isbn)
                return Loan(book, reader)
            """;

    private static Installation installation;

    @TempDir
    Path work;

    @BeforeAll
    static void unpack(@TempDir Path scratch) throws IOException {
        installation = new Installation(scratch);
    }

    @AfterAll
    static void removeLinks() throws IOException {
        if (installation != null) {
            installation.removeLinks();
        }
    }

    @Test
    void theDemoRunsAndUnpacksTheNativesIntoTheNewHome() throws IOException {
        assertThat(output(toRunTheModel("demo"))).contains("new Mailer(config.host(), config.port());");
        assertThat(installation.userHome.resolve(".djl.ai/pytorch")).isNotEmptyDirectory();
    }

    @Test
    void theDoctorFindsTheArchivesOwnModelAndParsers() throws IOException {
        assertThat(output(toRunTheModel("doctor")))
                .containsPattern("Model +ok .*/mes progr\u00e0mmes/coedpilot-[^/]*/models/pack")
                .containsPattern("Parsers +ok");
        assertThat(installation.userHome.resolve(".cache/coedpilot/parsers"))
                .isDirectoryContaining("glob:**/tree-sitter-kotlin-*");
    }

    @Test
    void suggestFollowsARename() throws IOException {
        Folder project = project().commit().write("catalog.py", CATALOG.replace("fetch", "load"));

        assertThat(output(toRunTheModel("suggest", project.root().toString(), "--format", "diff")))
                .contains("+    book = catalog.load_book(isbn)");
    }

    @Test
    void theLanguageServerFlagsARename() {
        Path root = project().root();
        try (ServerProcess server = new ServerProcess(toRunTheModel("lsp"))) {
            server.initialize(root);
            new Buffer(server, root.resolve("catalog.py")).replace("def ".length(), "def fetch".length(), "load");
            server.finishRound();

            assertThat(server.flags()).containsOnlyKeys(root.resolve("loans.py"));
            assertThat(server.shutDown()).isZero();
        }
    }

    /** The other tests run either way; this one's skip tells that they had the network. */
    @Test
    void itStartsWithoutANetwork() throws IOException {
        assumeTrue(
                installation.isCutOffFromTheNetwork,
                "unshare -rn is not allowed, so the archive ran with the network on");
        assertThat(output(installation.coedpilot("--version"))).matches("coedpilot \\d.*\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.8.0_402", "9", "11.0.22", "16-ea"})
    void theLauncherRefusesAnOldJava(String version) throws IOException {
        new Folder(work)
                .write(
                        "bin/java",
                        "#!/bin/sh\necho 'Picked up an option\nopenjdk version \"" + version
                                + "\"' >&2\n[ \"$*\" = -version ]\n");
        assertThat(work.resolve("bin/java").toFile().setExecutable(true)).isTrue();

        assertRefusedJavaHome("is Java " + version + ", which is too old");
    }

    @Test
    void theLauncherSaysThatJavaIsMissing() throws IOException {
        assertRefusedJavaHome("was not found");
    }

    @ParameterizedTest
    @CsvSource({
        "JAVA_TOOL_OPTIONS, -XX:+UseG1GC",
        "_JAVA_OPTIONS, -XX:+UseParallelGC",
        "JDK_JAVA_OPTIONS, -Xmx64m",
        "COEDPILOT_JAVA_OPTS, -XX:+UseG1GC -Xmx100m"
    })
    void theUsersCollectorOrHeapWinsOverOurs(String variable, String options) throws IOException {
        ProcessBuilder command = installation.coedpilot("--version");
        command.environment().put(variable, options);

        assertThat(output(command)).containsPattern("(?m)^coedpilot \\d");
    }

    @Test
    void otherOptionsLeaveOursInPlace() throws IOException {
        ProcessBuilder command = installation.coedpilot("--version");
        command.environment().put("JAVA_TOOL_OPTIONS", "-Xmx1g -XX:+PrintCommandLineFlags");

        assertThat(output(command)).contains("-XX:+UseSerialGC", "-XX:MaxNewSize=");
    }

    @ParameterizedTest
    @CsvSource({
        "JAVA_TOOL_OPTIONS, -XX:+UseNoGC, UseNoGC",
        "_JAVA_OPTIONS, -Xms2g -Xmx1g, heap size",
        "JDK_JAVA_OPTIONS, -XX:+UseG1GC -XX:+UseParallelGC, Multiple garbage collectors",
        "COEDPILOT_JAVA_OPTS, -javaagent:absent.jar, absent.jar"
    })
    void aJavaThatCannotStartIsNoFlag(String variable, String options, String cause) throws IOException {
        ProcessBuilder command = installation.coedpilot("suggest", "--check");
        command.environment().put(variable, options);
        Outcome outcome = Outcome.of(command);

        assertThat(outcome.output().lines()).singleElement().asString().contains("does not start", cause, variable);
        assertThat(outcome.exitCode()).isEqualTo(2);
    }

    @Test
    void norIsOneThatRunsOutOfMemory() throws IOException {
        Path comments = Files.write(work.resolve("comments.json"), new byte[32 << 20]);
        ProcessBuilder command = installation.coedpilot(
                "refine", "--dir", project().commit().root().toString(), "--comments", comments.toString());
        command.environment().merge("COEDPILOT_JAVA_OPTS", " -Xmx24m", String::concat);
        Outcome outcome = Outcome.of(command);

        assertThat(outcome.output()).startsWith("coedpilot: out of memory").contains("-Xmx");
        assertThat(outcome.exitCode()).isEqualTo(3);
    }

    @Test
    void aCrashIsLoggedInOurOwnFolder() throws IOException {
        crashServer(work.resolve("my cache"));

        assertThat(work.resolve("my cache/coedpilot")).isDirectoryContaining("glob:**/crash-*.log");
    }

    @Test
    void orOnStderrIfThatCannotBeWritten() throws IOException {
        assertThat(crashServer(Files.createFile(work.resolve("file")))).contains("S U M M A R Y");
    }

    /** Gives what it printed. */
    private String crashServer(Path cache) throws IOException {
        Path project = Files.createDirectory(work.resolve("project"));
        ProcessBuilder command =
                installation.coedpilot("lsp").directory(project.toFile()).redirectErrorStream(true);
        command.environment().put("XDG_CACHE_HOME", cache.toString());
        Process server = command.start();
        // Its complaint tells that it is running.
        server.getOutputStream().write("Content-Length: 1\r\n\r\n{".getBytes(UTF_8));
        server.getOutputStream().flush();
        assertThat(server.getInputStream().read()).isNotNegative();
        Outcome.of(new ProcessBuilder("sh", "-c", "kill -SEGV " + server.pid()));
        String printed = new String(server.getInputStream().readAllBytes(), UTF_8);

        assertThat(server.onExit().join().exitValue()).isEqualTo(137);
        assertThat(project).isEmptyDirectory();
        return printed;
    }

    @Test
    void theNoticesNameEveryLibraryAndHaveEveryTextThatTheyLinkTo() throws IOException {
        Path notices = installation.folder.resolve("notices");
        String libraries = Files.readString(notices.resolve("README.md"));
        List<String> listed = Pattern.compile(":(\\S+) \\| (\\S+) \\| \\[")
                .matcher(libraries)
                .results()
                .map(row -> row.group(1) + "-" + row.group(2))
                .toList();
        try (Stream<Path> files = Files.list(installation.folder.resolve("lib"))) {
            assertThat(files.map(file -> file.getFileName().toString())
                            .filter(name -> name.endsWith(".jar") && !name.startsWith("coedpilot-")))
                    .hasSameSizeAs(listed)
                    .allMatch(jar -> listed.stream().anyMatch(jar::startsWith));
        }
        assertThat(Pattern.compile("]\\((.+?)\\)")
                        .matcher(libraries + Files.readString(notices.resolve("natives.md")))
                        .results())
                .isNotEmpty()
                .allSatisfy(link -> assertThat(notices.resolve(link.group(1))).isNotEmptyFile());
        assertThat(listed)
                .filteredOn(library -> library.startsWith("tree-sitter-"))
                .isNotEmpty()
                .allSatisfy(library -> assertThat(notices.resolve("natives.md"))
                        .content()
                        .contains("`" + library.replaceFirst("-[\\d.]+$", "") + "`"));
        assertThat(notices.resolve("jars")).isDirectoryRecursivelyContaining("glob:**/commons-io*/META-INF/NOTICE.txt");
    }

    @Test
    void pyTorchsOwnNoticesAreThereIfItsPythonPackageIs() {
        assumeTrue(
                Files.exists(Path.of(System.getProperty("models.directory"), "training", ".venv")),
                "there is no models/training/.venv, so the archive lacks PyTorch's own LICENSE and NOTICE");
        assertThat(installation.folder.resolve("notices/pytorch/LICENSE")).isNotEmptyFile();
        assertThat(installation.folder.resolve("notices/pytorch/NOTICE")).isNotEmptyFile();
    }

    @Test
    void theWindowsLauncherHasWindowsLineEnds() throws IOException {
        assertThat(Files.readString(installation.folder.resolve("bin/coedpilot.cmd")))
                .startsWith("@echo off\r\n");
    }

    private void assertRefusedJavaHome(String cause) throws IOException {
        ProcessBuilder command = installation.coedpilot("doctor");
        command.environment().put("JAVA_HOME", work.toString());
        Outcome outcome = Outcome.of(command);

        assertThat(outcome.output().lines())
                .singleElement()
                .asString()
                .contains("coedpilot: ", cause, "install Java 17");
        assertThat(outcome.exitCode()).isEqualTo(2);
    }

    private Folder project() {
        return new Folder(work.resolve("my project"))
                .write("catalog.py", CATALOG)
                .write("loans.py", LOANS);
    }

    private static ProcessBuilder toRunTheModel(String... arguments) {
        String system = System.getProperty("os.name").startsWith("Mac") ? "osx" : System.getProperty("os.name");
        String platform = system + "-" + System.getProperty("os.arch").replace("amd64", "x86_64");
        assumeTrue(
                platform.equalsIgnoreCase(System.getProperty("archive.platform")),
                "the archive is for another platform");
        return installation.coedpilot(arguments);
    }

    private static String output(ProcessBuilder command) throws IOException {
        Outcome outcome = Outcome.of(command);
        assertThat(outcome.exitCode()).as(outcome.output()).isZero();
        return outcome.output();
    }
}
