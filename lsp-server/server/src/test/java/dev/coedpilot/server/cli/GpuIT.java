package dev.coedpilot.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.engine.testing.ShippedPack;
import dev.coedpilot.inference.gpu.Libtorch;
import dev.coedpilot.server.PackagedServer;
import dev.coedpilot.server.backend.CudaRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Choosing a device, in processes of their own. No test here needs a GPU, and each hides any that there is. */
class GpuIT {
    private static final Path TRAINING_PYTHON = ShippedPack.MODELS.resolve("training/.venv/bin/python");

    @TempDir
    Path scratch;

    private final Map<String, String> variables = new HashMap<>();

    @BeforeEach
    void requireLinux() {
        ShippedPack.toRun();
        assumeTrue(
                System.getProperty("os.name").equals("Linux")
                        && System.getProperty("os.arch").equals("amd64"),
                "CUDA needs Linux on x86-64");
    }

    /** DJL's own CUDA binding on real CUDA libraries, as far as that goes without a device. */
    @Test
    void findsAMatchingPyTorchAndAutoSaysWhyItDoesWithoutAGpu() throws IOException {
        assumeTrue(Files.isExecutable(TRAINING_PYTHON), "there is no models/training/.venv, whose PyTorch is for CUDA");
        Run prepared = run("cuda", "--python", TRAINING_PYTHON.toString());
        assertThat(prepared.out()).contains("will use the libraries in", "site-packages/torch/lib");
        assertThat(prepared.err()).containsPattern("does not run on a GPU with .*: .*(NVIDIA|CUDA)");
        assertThat(prepared.exitCode()).isEqualTo(2);
        assertThat(Files.readString(scratch.resolve("coedpilot/cuda/runtime.json")))
                .startsWith("{\"version\":1,\"libtorch\":");

        assertThat(run("cuda").out()).isEqualTo(prepared.out());

        // Without the one library that needs a driver to load, the trial gets through the model on the processor before
        // CUDA fails.
        Path links = Files.createDirectory(scratch.resolve("links"));
        try (Stream<Path> libraries = Files.list(
                new CudaRuntime(scratch.resolve("coedpilot/cuda")).noted().orElseThrow())) {
            for (Path library : libraries
                    .filter(each -> !each.endsWith("libcaffe2_nvrtc.so"))
                    .toList()) {
                Files.createSymbolicLink(links.resolve(library.getFileName()), library);
            }
        }
        Run demo = run("demo", "--libtorch", links.toString());
        assertThat(demo.err())
                .containsPattern("runs on the processor, not on a GPU: .*(NVIDIA|CUDA)")
                .doesNotContain("is installed", "crashed");
        assertThat(demo.out()).contains("new Mailer(");
        assertThat(demo.exitCode()).isZero();
    }

    @Test
    void librariesThatCrashKillOnlyTheTrialAndLeaveNoFile() throws IOException {
        Path crashing = crashingLibraries();
        Run doctor = run("doctor", "--libtorch", crashing.toString());
        assertThat(doctor.out())
                .containsPattern("GPU +unused .*crashed a trial process")
                .containsPattern("Device +ok +cpu");
        assertThat(doctor.exitCode()).isZero();

        variables.put("PYTORCH_LIBRARY_PATH", crashing.toString());
        run("demo").assertRefused("unset PYTORCH_LIBRARY_PATH");
        assertThat(scratch.toFile().list()).containsExactlyInAnyOrder("libraries", "err");
    }

    @Test
    void anInstallationThatFailsLeavesTheEarlierOneAndNothingElse() throws IOException {
        Folder cuda = new Folder(scratch.resolve("coedpilot/cuda"))
                .write("venv-1/lib/libtorch.so", "")
                .write("venv-1/lib/libtorch_cuda.so", "");
        CudaRuntime runtime = new CudaRuntime(cuda.root());
        runtime.note(new Libtorch(cuda.root().resolve("venv-1/lib")));
        Path python =
                Files.writeString(scratch.resolve("python"), "#!/bin/sh\n[ \"$3\" = venv ] && mkdir \"$4\"\nexit 1\n");
        assertThat(python.toFile().setExecutable(true)).isTrue();

        run("cuda", "--install", "--index=nowhere", "--python", python.toString())
                .assertRefused("-m venv failed");

        assertThat(runtime.noted().orElseThrow()).isNotEmptyDirectory();
        assertThat(cuda.root().toFile().list()).containsExactlyInAnyOrder("venv-1", "runtime.json");
    }

    @Test
    void anInstallationIsLeftAloneByAnotherAndClearedWhenItIsInterrupted() throws IOException {
        Path cuda = new Folder(scratch.resolve("coedpilot/cuda"))
                .write("venv-1/lib/libtorch.so", "of a run that was killed")
                .root();
        Path python = Files.writeString(
                scratch.resolve("python"),
                "#!/bin/sh\n[ \"$3\" = venv ] && mkdir \"$4\" && echo downloading && exec sleep 600\n");
        assertThat(python.toFile().setExecutable(true)).isTrue();
        String[] install = {"cuda", "--install", "--python", python.toString()};

        Process first = command(install).start();
        List<ProcessHandle> children;
        try {
            assertThat(first.errorReader(UTF_8).readLine()).isEqualTo("downloading");
            children = first.descendants().toList();
            run(install).assertRefused("another `coedpilot cuda --install` is running");
            assertThat(cuda.toFile().list()).hasSize(1).doesNotContain("venv-1");
        } finally {
            first.toHandle().destroy();
            first.onExit().join();
        }

        assertThat(cuda).isEmptyDirectory();
        assertThat(children).isNotEmpty().noneMatch(ProcessHandle::isAlive);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2.11.0+cu130 | libtorch_cuda.so | is PyTorch 2.11.0+cu130, and only 2.7.1 will do
            2.7.10       | libtorch_cuda.so | is PyTorch 2.7.10
            2.7.1+cpu    | libc10.so        | a build of PyTorch without CUDA
            """)
    void otherLibrariesAreNamedAndNeverLoaded(String version, String library, String cause) {
        new Folder(scratch)
                .write("version.py", "__version__ = '" + version + "'\n")
                .write("lib/libtorch.so", "")
                .write("lib/" + library, "");
        Run.of(
                        "demo",
                        "--model=" + ShippedPack.FOLDER,
                        "--device=gpu",
                        "--libtorch",
                        scratch.resolve("lib").toString())
                .assertRefused(cause);
    }

    @Test
    void aGpuThatIsNotPreparedIsRefusedWithTheRemedy() throws IOException {
        run("demo", "--device=gpu").assertRefused("run `coedpilot cuda --install`");
        run("cuda", "--python", scratch.resolve("none").toString()).assertRefused("has no PyTorch");
        run("cuda", "--install", "--python", scratch.resolve("none").toString()).assertRefused("install Python");
        new Folder(scratch).write("coedpilot/cuda/runtime.json", "{\"version\": 2}");
        run("demo", "--device=gpu").assertRefused("is not of format version 1");
    }

    private Path crashingLibraries() throws IOException {
        Folder folder = new Folder(scratch.resolve("libraries"))
                .write("source.c", "__attribute__((constructor)) void crash(void) { *(volatile int *) 0 = 1; }");
        try {
            for (String library : List.of("libtorch.so", "libtorch_cuda.so")) {
                Process compiler = new ProcessBuilder("cc", "-shared", "-fPIC", "-o", library, "source.c")
                        .directory(folder.root().toFile())
                        .start();
                assertThat(compiler.onExit().join().exitValue()).isZero();
            }
        } catch (IOException absent) {
            abort("there is no C compiler");
        }
        return folder.root();
    }

    private Run run(String... arguments) throws IOException {
        return Run.of(command(arguments), scratch.resolve("err"));
    }

    private ProcessBuilder command(String... arguments) {
        ProcessBuilder command = PackagedServer.command(List.of(), arguments).directory(scratch.toFile());
        command.environment().putAll(variables);
        command.environment().putAll(Map.of("XDG_DATA_HOME", scratch.toString(), "CUDA_VISIBLE_DEVICES", ""));
        return command;
    }
}
