package dev.coedpilot.server.cli;

import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.inference.service.Jobs;
import dev.coedpilot.inference.service.ServiceAddress;
import dev.coedpilot.server.backend.Backend;
import dev.coedpilot.server.backend.LocalSetup;
import dev.coedpilot.server.review.FileFaults;
import dev.coedpilot.server.service.ModelService;
import dev.coedpilot.server.service.ServiceLimits;
import dev.coedpilot.server.service.Transformer;
import dev.coedpilot.server.settings.ComputeSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Offers the model over HTTP, so that a team can share one GPU.",
        sortOptions = false)
final class ServeCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(
            names = "--host",
            paramLabel = "H",
            description = "The address to listen on. Any but loopback needs a token. Default: ${DEFAULT-VALUE}.")
    String host = "127.0.0.1";

    @Option(names = "--port", paramLabel = "P", description = "0 takes any free one. Default: ${DEFAULT-VALUE}.")
    int port = 8717;

    @Option(
            names = "--tokenFile",
            paramLabel = "FILE",
            description = "Holds the token that clients must send. Default: the variable "
                    + ServiceAddress.TOKEN_VARIABLE + ".")
    @Nullable
    Path tokenFile;

    @Option(
            names = "--queue",
            paramLabel = "JOBS",
            description = "How many may wait; more get 429. Default: ${DEFAULT-VALUE}.")
    int queue = 64;

    @Option(
            names = "--maxRequest",
            paramLabel = "KB",
            description = "The largest request; a larger one gets 413. Default: ${DEFAULT-VALUE}.")
    int maxRequest = 2048;

    @Option(
            names = "--batch",
            paramLabel = "WINDOWS",
            description = "How many it reads at once. Default: 256 on a GPU, and otherwise 1.")
    @Nullable
    Integer batch;

    @Mixin
    ModelOptions options;

    ServeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws InterruptedException {
        ServiceLimits limits = new ServiceLimits(host, port, token(), queue, maxRequest);
        LocalSetup setup = options.setup();
        LocalSetup.Choice choice = setup.choose();
        if (batch != null) {
            choice = new LocalSetup.Choice(choice.placement().inBatchesOf(batch), choice.note());
        }
        try (LocalSetup.Loaded local = setup.load(choice)) {
            if (!local.note().isEmpty()) {
                terminal.note(local.note());
            }
            Backend backend = local.backend();
            Jobs.Model description = new Jobs.Model(local.model().name(), backend.device(), backend.budget());
            ModelService service = new ModelService(Transformer.of(local.model()), description, limits);
            Runtime.getRuntime().addShutdownHook(new Thread(service::close));
            terminal.printResults(out -> out.println(
                    "Serving at " + service.url() + " (" + local.model().device() + ")"));
            // Only a signal ends it, and the model must outlive the jobs that the hook waits for.
            Thread.currentThread().join();
        }
        return Cli.SUCCESS;
    }

    private String token() {
        if (tokenFile == null) {
            return ComputeSettings.defaults().serviceToken();
        }
        try {
            String token = Files.readString(tokenFile);
            if (token.isBlank()) {
                throw new BadInputException(tokenFile + " holds no token");
            }
            return token;
        } catch (IOException e) {
            throw FileFaults.of("read the token from", tokenFile, e);
        }
    }
}
