package dev.coedpilot.server.lsp;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.syntax.Sources;
import dev.coedpilot.protocol.CoedpilotClient;
import dev.coedpilot.server.backend.Backend;
import dev.coedpilot.server.backend.LocalSetup;
import dev.coedpilot.server.lsp.convert.ClientSupport;
import dev.coedpilot.server.lsp.convert.Errors;
import dev.coedpilot.server.lsp.transport.Transport;
import dev.coedpilot.server.session.Session;
import dev.coedpilot.server.settings.Settings;
import dev.coedpilot.syntax.Languages;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Clock;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.jsonrpc.Endpoint;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.services.ServiceEndpoints;
import org.jspecify.annotations.Nullable;

/**
 * The server's life cycle. Between {@code initialize} and {@code shutdown}, it passes each message to its handler, and
 * ignores a notification that has none.
 */
public final class Server implements Transport.Receiver {
    private final Settings commandLine;
    private final String version;
    private final Function<LocalSetup, Backend> loader;
    private final Supplier<Sources> sources;
    private final Clock clock;
    private final CompletableFuture<Integer> exitCode = new CompletableFuture<>();
    private volatile @Nullable CoedpilotClient client;
    private volatile @Nullable Serving serving;
    private volatile boolean isShutDown;

    private record Serving(Session session, Set<String> methods, Endpoint handlers) {}

    public Server(Settings commandLine, String version) {
        this(commandLine, version, setup -> setup.load().backend(), Languages::sources, Clock.systemUTC());
    }

    Server(
            Settings commandLine,
            String version,
            Function<LocalSetup, Backend> loader,
            Supplier<Sources> sources,
            Clock clock) {
        this.commandLine = commandLine;
        this.version = version;
        this.loader = loader;
        this.sources = sources;
        this.clock = clock;
    }

    /** Returns the exit code once the client says {@code exit}, closes the stream or dies. */
    public int serve(InputStream in, OutputStream out) {
        try (Transport transport = new Transport(out, this)) {
            client = transport.client();
            transport.listen(in);
            int code = exitCode.join();
            Optional.ofNullable(serving).ifPresent(last -> last.session().close());
            return code;
        }
    }

    @Override
    public CompletableFuture<?> request(String method, @Nullable Object params) {
        return switch (method) {
            case "initialize" -> CompletableFuture.completedFuture(initialize(params));
            case "shutdown" -> {
                isShutDown = true;
                yield CompletableFuture.completedFuture(null);
            }
            default -> handlersOf(method).request(method, params);
        };
    }

    @Override
    public void notify(String method, @Nullable Object params) {
        if (method.equals("exit")) {
            exit();
        } else if (serving != null && !isShutDown && serving.methods().contains(method)) {
            serving.handlers().notify(method, params);
        }
    }

    private InitializeResult initialize(@Nullable Object given) {
        if (serving != null) {
            throw Errors.of(ResponseErrorCode.InvalidRequest, "the server is initialized already");
        }
        if (!(given instanceof InitializeParams params)) {
            throw Errors.invalidParams("initialize needs its parameters");
        }
        Handlers handlers = Handlers.of(
                requireNonNull(client), new ClientSupport(params), commandLine, loader, sources.get(), clock);
        serving = new Serving(
                handlers.session(), handlers.methods().keySet(), ServiceEndpoints.toEndpoint(handlers.all()));
        Optional.ofNullable(params.getProcessId()).flatMap(ProcessHandle::of).ifPresent(this::exitWith);
        return new InitializeResult(handlers.capabilities(), new ServerInfo("coedpilot", version));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing can fail in it.
    private void exitWith(ProcessHandle parent) {
        parent.onExit().thenRun(this::exit);
    }

    private Endpoint handlersOf(String method) {
        if (serving == null) {
            throw Errors.of(ResponseErrorCode.ServerNotInitialized, "the server is not initialized yet");
        }
        if (isShutDown) {
            throw Errors.of(ResponseErrorCode.InvalidRequest, "the server has been shut down");
        }
        if (!serving.methods().contains(method)) {
            throw Errors.of(ResponseErrorCode.MethodNotFound, "the server does not offer this request");
        }
        return serving.handlers();
    }

    @Override
    public void lose(String uri, String cause) {
        Optional.ofNullable(serving).ifPresent(now -> now.session().sync().lose(uri, cause));
    }

    @Override
    public void exit() {
        exitCode.complete(isShutDown ? 0 : 1);
    }
}
