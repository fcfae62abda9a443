package dev.coedpilot.inference;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import ai.djl.Device;
import dev.coedpilot.engine.model.Prompt;
import dev.coedpilot.engine.model.Window;
import dev.coedpilot.engine.testing.ShippedPack;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.engine.workspace.natives.LibraryCache;
import java.io.IOException;
import java.net.Proxy;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DjlRuntimeTest {
    @ParameterizedTest
    @CsvSource({
        "Linux,amd64,linux-x86_64",
        "Linux,aarch64,linux-aarch64",
        "Mac OS X,aarch64,osx-aarch64",
        "Windows 11,amd64,win-x86_64"
    })
    void knowsTheSupportedPlatforms(String system, String architecture, String platform) {
        assertThat(DjlRuntime.platform(system, architecture)).isEqualTo(platform);
    }

    @ParameterizedTest
    @CsvSource({"Mac OS X,x86_64", "Windows 11,aarch64", "FreeBSD,amd64", "Linux,riscv64"})
    void namesAnUnsupportedPlatform(String system, String architecture) {
        assertThatThrownBy(() -> DjlRuntime.platform(system, architecture))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("unsupported platform: " + system + " on " + architecture);
    }

    @ParameterizedTest
    @ValueSource(strings = {"DJL_OFFLINE", "OPT_OUT_TRACKING"})
    void refusesAnEnvironmentThatWouldLetDjlGoOnline(String variable) {
        assertThatThrownBy(() -> DjlRuntime.goOffline(Map.of(variable, "false")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(variable);
    }

    @Test
    void theCauseOfAFailureInTorchScriptIsTheLineAfterItsTraceback() throws IOException {
        Path file = ModelPack.open(ShippedPack.toRun()).network();
        DjlRuntime.start();
        try (TorchModule module = TorchModule.load(file, Device.cpu(), new Cores())) {
            Throwable failure = catchThrowable(() -> module.run("new_cache", -1));

            assertThat(failure).hasMessageStartingWith("The following operation failed");
            assertThat(DjlRuntime.rootCause(failure))
                    .startsWith("RuntimeError: ")
                    .contains("negative");
        }
    }

    @Test
    void thatOfAnyOtherIsItsFirstLine() {
        assertThat(DjlRuntime.rootCause(new IllegalStateException(new IOException("no room\nframe #0: write"))))
                .isEqualTo("java.io.IOException: no room");
    }

    /** In a JVM of its own, without the settings that keep the other tests offline, and with nothing unpacked yet. */
    @Test
    void aFirstStartAsksForNoUrlAndLeavesOnlyCheckedLibraries(@TempDir Path cache, @TempDir Path temporary)
            throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Djava.io.tmpdir=" + temporary,
                        "-cp",
                        System.getProperty("java.class.path"),
                        FirstStart.class.getName(),
                        ShippedPack.toRun().toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().keySet().removeAll(Set.of("DJL_OFFLINE", "OPT_OUT_TRACKING"));
        builder.environment().put("DJL_CACHE_DIR", cache.toString());

        assertThat(new String(builder.start().getInputStream().readAllBytes(), UTF_8).lines())
                .containsExactly("refused http://test.invalid", "labels 1, offline true, opted out true");
        assertThat(temporary).isEmptyDirectory();
        // What DJL had unpacked by itself would have the time of today.
        try (Stream<Path> files = Files.walk(cache)) {
            assertThat(files.filter(Files::isRegularFile)).isNotEmpty().allMatch(LibraryCache::isStale);
        }
    }

    /** Runs the model behind a guard that prints and refuses every URL, which is how DJL would connect. */
    static final class FirstStart extends URLStreamHandler {
        public static void main(String[] args) {
            URL.setURLStreamHandlerFactory(protocol -> protocol.startsWith("http") ? new FirstStart() : null);
            assertThatThrownBy(() -> URI.create("http://test.invalid").toURL().openConnection(Proxy.NO_PROXY))
                    .hasMessage("refused");
            try (LocalModel model = LocalModel.load(Path.of(args[0]))) {
                int labels = model.label(new Prompt("", List.of()), new Window("A.java", List.of(Window.TOP)))
                        .size();
                System.out.println("labels " + labels + ", offline " + System.getProperty("ai.djl.offline")
                        + ", opted out " + System.getProperty("OPT_OUT_TRACKING"));
                // As in a kill, nothing is cleared up.
                Runtime.getRuntime().halt(0);
            }
        }

        @Override
        protected URLConnection openConnection(URL url) throws IOException {
            System.out.println("refused " + url);
            throw new IOException("refused");
        }

        @Override
        protected URLConnection openConnection(URL url, Proxy proxy) throws IOException {
            return openConnection(url);
        }
    }
}
