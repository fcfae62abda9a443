package dev.coedpilot.server.editors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.coedpilot.engine.testing.ShippedPack;
import dev.coedpilot.server.Library;
import dev.coedpilot.server.PackagedServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the scripts of {@code lsp-server/editors} in real editors, on the packaged server and the shipped model. */
class EditorsIT {
    private static final Path EDITORS = ShippedPack.MODELS.resolveSibling("lsp-server/editors");
    private static final int MINUTES_UNTIL_HUNG = 10;

    @TempDir
    Path scratch;

    @ParameterizedTest
    @ValueSource(strings = {"plugin_test.lua", "plain_test.lua"})
    void neovim(String script) throws IOException, InterruptedException {
        assumeTrue(
                succeeds("nvim", "--clean", "--headless", "-c", "execute has('nvim-0.11') ? 'quit' : 'cquit'"),
                "Neovim 0.11 or later is not installed");
        Path file = EDITORS.resolve("neovim/tests").resolve(script);
        run("nvim", "--clean", "--headless", "-n", "-S", file.toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"coedpilot-test.el", "coedpilot-eglot-test.el"})
    void emacs(String script) throws IOException, InterruptedException {
        assumeTrue(
                succeeds("emacs", "-Q", "--batch", "--eval", "(kill-emacs (if (< emacs-major-version 29) 1 0))"),
                "Emacs 29 or later is not installed");
        String sources = EDITORS.resolve("emacs").toString();
        String tests = EDITORS.resolve("emacs/tests").toString();
        run("emacs", "-Q", "--batch", "-L", sources, "-L", tests, "-l", script, "-f", "ert-run-tests-batch-and-exit");
    }

    private boolean succeeds(String... command) throws InterruptedException {
        try {
            return editor(command).start().waitFor() == 0;
        } catch (IOException notInstalled) {
            return false;
        }
    }

    private void run(String... command) throws IOException, InterruptedException {
        ShippedPack.toRun();
        Path project = Library.writeTo(scratch.resolve("my project")).commit().root();
        List<String> server = PackagedServer.command(List.of(), "lsp").command();
        List<String> compiler =
                List.of(server.get(0), "-cp", System.getProperty("java.class.path"), MockCompiler.class.getName());
        ProcessBuilder builder = editor(command).directory(project.toFile());
        builder.environment().put("COEDPILOT_TEST_SERVER", new ObjectMapper().writeValueAsString(server));
        builder.environment().put("COEDPILOT_TEST_COMPILER", new ObjectMapper().writeValueAsString(compiler));

        Process editor = builder.start();
        try {
            editor.getOutputStream().close();
            boolean ended = editor.waitFor(MINUTES_UNTIL_HUNG, TimeUnit.MINUTES);
            String output = new String(Files.readAllBytes(scratch.resolve("output")), UTF_8);
            assertThat(ended && editor.exitValue() == 0)
                    .withFailMessage(() -> output)
                    .isTrue();
            assertThat(output).containsPattern("Ran [1-9]\\d* tests");
        } finally {
            editor.descendants().forEach(ProcessHandle::destroyForcibly);
            editor.destroyForcibly();
        }
    }

    private ProcessBuilder editor(String... command) {
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(scratch.resolve("output").toFile());
        builder.environment().putAll(Map.of("LC_ALL", "C.UTF-8", "XDG_STATE_HOME", scratch.toString()));
        return builder;
    }
}
