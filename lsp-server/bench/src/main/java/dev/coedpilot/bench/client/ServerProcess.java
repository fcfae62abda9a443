package dev.coedpilot.bench.client;

import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.protocol.CoedpilotServer;
import dev.coedpilot.protocol.NoParams;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.TraceValue;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.Launcher;

/** A language server as a child process, and the connection to it. */
public final class ServerProcess implements AutoCloseable {
    /** Only there to end a run that hangs. */
    private static final long PATIENCE_SECONDS = 300;

    private final Process process;
    private final ExecutorService reader = Executors.newSingleThreadExecutor();
    private final Inbox inbox = new Inbox();
    private final CoedpilotServer remote;

    /** @param command starts the server on its stdin and stdout */
    public ServerProcess(ProcessBuilder command) {
        try {
            process = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        } catch (IOException e) {
            throw new BadInputException("cannot start the server: " + e.getMessage(), e);
        }
        Launcher<CoedpilotServer> connection = new Launcher.Builder<CoedpilotServer>()
                .setLocalService(inbox)
                .setRemoteInterface(CoedpilotServer.class)
                .setInput(process.getInputStream())
                .setOutput(process.getOutputStream())
                .setExecutorService(reader)
                .create();
        remote = connection.getRemoteProxy();
        var unused = connection.startListening();
    }

    /** As a client without optional capabilities, so flags are pushed and code actions come with their edits. */
    public void initialize(Path project) {
        initialize(project, TraceValue.Off);
    }

    /** @param trace one of {@link TraceValue} */
    public void initialize(Path project, String trace) {
        greet(project, trace);
        remote.initialized(new InitializedParams());
    }

    /** Only the request {@code initialize}, after which the server does no work yet. */
    public void greet(Path project, String trace) {
        InitializeParams params = new InitializeParams();
        params.setProcessId(Math.toIntExact(ProcessHandle.current().pid()));
        params.setTrace(trace);
        params.setCapabilities(new ClientCapabilities());
        params.setWorkspaceFolders(List.of(new WorkspaceFolder(project.toUri().toString(), "project")));
        await(remote.initialize(params));
    }

    public CoedpilotServer remote() {
        return remote;
    }

    /** Waits until a round has renewed the flags. */
    public void finishRound() {
        await(remote.predict(new NoParams()));
        requireModel();
    }

    /** Without its model the server still answers, and a benchmark would measure the wrong thing. */
    private void requireModel() {
        inbox.failure().ifPresent(cause -> {
            throw new BadInputException("the server failed: " + cause);
        });
    }

    /** The next trace of that work, if it comes in time. Those before it are dropped. */
    public Optional<Trace> nextTrace(String work, Duration patience) throws InterruptedException {
        Trace trace;
        do {
            trace = inbox.traces().poll(patience.toNanos(), TimeUnit.NANOSECONDS);
            requireModel();
        } while (trace != null && !trace.work().equals(work));
        return Optional.ofNullable(trace);
    }

    public Trace nextTrace(String work) throws InterruptedException {
        return nextTrace(work, Duration.ofSeconds(PATIENCE_SECONDS))
                .orElseThrow(() -> new BadInputException("the server has not finished its " + work));
    }

    /** The flags that have appeared since the last call. */
    public List<TimedFlag> takeSightings() {
        return inbox.takeSightings();
    }

    /** The traces and sightings so far. */
    public void dropNews() {
        inbox.traces().clear();
        inbox.takeSightings();
    }

    public Duration processorTime() {
        return ProcessHandle.of(jvmId())
                .flatMap(jvm -> jvm.info().totalCpuDuration())
                .orElseThrow(() -> new BadInputException("the system does not tell the server's processor time"));
    }

    /** The current flags of each file that has some. */
    public Map<Path, List<Diagnostic>> flags() {
        return inbox.flags();
    }

    /** The answer to a request. An error in its place is thrown as a {@code CompletionException}. */
    public <T> T await(CompletableFuture<T> request) {
        CompletableFuture.anyOf(request, process.onExit())
                .orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
                .join();
        if (!request.isDone()) {
            throw new BadInputException("the server ended with exit code " + process.exitValue());
        }
        return request.join();
    }

    /** The id of the JVM's process, which a launcher may have started as its child. */
    public long jvmId() {
        return Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .filter(handle -> handle.info().command().orElse("").endsWith("java"))
                .findFirst()
                .orElseThrow(() -> new BadInputException("the server's command started no java process"))
                .pid();
    }

    /** Ends the server by the protocol, and returns its exit code. */
    public int shutDown() {
        await(remote.shutdown());
        remote.exit();
        return process.onExit()
                .orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
                .join()
                .exitValue();
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        // Process.destroyForcibly would also close the stream under its reader, which logs that with a stack trace.
        process.toHandle().destroyForcibly();
        process.onExit().join();
        reader.shutdownNow();
    }
}
