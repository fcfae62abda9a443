package dev.coedpilot.server.cli;

import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.inference.ModelPack;
import dev.coedpilot.inference.gpu.Libtorch;
import dev.coedpilot.inference.gpu.Probe;
import dev.coedpilot.server.backend.CudaRuntime;
import dev.coedpilot.server.report.Printable;
import dev.coedpilot.server.settings.Settings;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "cuda", description = "Finds or installs the PyTorch libraries that a GPU needs, and tries them.")
final class CudaCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(names = "--install", description = "If no Python has them, download them with pip: 3 GB, and 6 GB on disk.")
    boolean installs;

    @Option(
            names = "--python",
            paramLabel = "PROGRAM",
            description = "The Python to look in and to install with. Default: the one on the path.")
    @Nullable
    String named;

    @Option(
            names = "--index",
            paramLabel = "URL",
            description = "Install from this package index, whatever is there already.")
    @Nullable
    String index;

    @Option(names = "--model", paramLabel = "DIR", description = "The model pack to try them with.")
    Path model = Settings.defaults().model();

    CudaCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        if (System.getProperty("os.name").startsWith("Mac")
                || !System.getProperty("os.arch").equals("amd64")) {
            throw new BadInputException("DJL can use a GPU only on Linux and Windows, on x86-64");
        }
        if (index != null && !installs) {
            throw new BadInputException("--index needs --install");
        }
        ModelPack.open(model);
        CudaRuntime runtime = CudaRuntime.ofUser();
        Libtorch libtorch = find(runtime).filter(found -> index == null).orElseGet(() -> install(runtime));
        // Also if the trial fails, as a driver that is installed later is then used by itself.
        runtime.note(libtorch);
        terminal.printResults(
                out -> out.println(Printable.line("CoEdPilot will use the libraries in " + libtorch.folder() + ".")));
        Probe.faultOfGpu(model, libtorch).ifPresent(cause -> {
            throw new BadInputException("the model does not run on a GPU with them: " + cause);
        });
        terminal.printResults(out -> out.println(
                "The model runs on the GPU, and agrees with the processor. Restart a server that is running."));
        return Cli.SUCCESS;
    }

    private Optional<Libtorch> find(CudaRuntime runtime) {
        Stream<Libtorch> inPythons =
                Stream.of(python(), runtime.ownPython()).flatMap(program -> CudaRuntime.libtorchOf(program).stream());
        return Stream.concat(named == null ? earlier(runtime).stream() : Stream.empty(), inPythons)
                .filter(found -> found.flaw().isEmpty())
                .findFirst();
    }

    /** A damaged note is none, since this command is its remedy. */
    private static Optional<Libtorch> earlier(CudaRuntime runtime) {
        try {
            return runtime.noted().map(Libtorch::new);
        } catch (BadInputException damaged) {
            return Optional.empty();
        }
    }

    private String python() {
        return Objects.requireNonNullElse(
                named, System.getProperty("os.name").startsWith("Windows") ? "python" : "python3");
    }

    private Libtorch install(CudaRuntime runtime) {
        if (!installs) {
            throw new BadInputException(
                    CudaRuntime.libtorchOf(python()).flatMap(Libtorch::flaw).orElse(python() + " has no PyTorch")
                            + "; name another Python with --python, or add --install");
        }
        runtime.install(python(), Optional.ofNullable(index), terminal.err());
        Libtorch installed = CudaRuntime.libtorchOf(runtime.ownPython())
                .orElseThrow(() -> new BadInputException("pip has installed no PyTorch"));
        installed.flaw().ifPresent(cause -> {
            throw new BadInputException(cause + "; give PyTorch's own index for CUDA 12.8 as --index");
        });
        return installed;
    }
}
