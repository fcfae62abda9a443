package dev.coedpilot.server.lsp;

import dev.coedpilot.protocol.CoedpilotClient;
import dev.coedpilot.server.settings.Settings;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Connects a server to a client's streams. */
public final class Transport {
    private static final Logger LOG = LoggerFactory.getLogger(Transport.class);

    private Transport() {}

    /** Returns the exit code once the client says {@code exit}, closes the stream or dies. */
    public static int serve(InputStream in, OutputStream out, Settings settings, String version) {
        try (Server server = new Server(settings, version)) {
            Launcher<CoedpilotClient> launcher = new LSPLauncher.Builder<CoedpilotClient>()
                    .setLocalService(server)
                    .setRemoteInterface(CoedpilotClient.class)
                    .setInput(in)
                    .setOutput(out)
                    .setExceptionHandler(error -> Errors.from(error).getResponseError())
                    .create();
            server.connect(launcher.getRemoteProxy());
            Thread watcher = new Thread(() -> exitAfter(launcher.startListening(), server), "coedpilot-transport");
            watcher.setDaemon(true);
            watcher.start();
            return server.exitCode().join();
        }
    }

    private static void exitAfter(Future<Void> listening, Server server) {
        try {
            listening.get();
        } catch (InterruptedException | ExecutionException e) {
            LOG.warn("The connection broke: {}", e.toString());
        }
        server.exit();
    }
}
