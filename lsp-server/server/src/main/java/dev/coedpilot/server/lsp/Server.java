package dev.coedpilot.server.lsp;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonObject;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.protocol.CoedpilotClient;
import dev.coedpilot.protocol.CoedpilotServer;
import dev.coedpilot.protocol.DismissParams;
import dev.coedpilot.protocol.LocationsParams;
import dev.coedpilot.protocol.LocationsResult;
import dev.coedpilot.protocol.OptionsParams;
import dev.coedpilot.protocol.OptionsResult;
import dev.coedpilot.server.settings.Settings;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionOptions;
import org.eclipse.lsp4j.ExecuteCommandOptions;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.jspecify.annotations.Nullable;

/** The server's life cycle. Handlers run on the thread that reads messages, so none of them waits for the model. */
final class Server implements CoedpilotServer, AutoCloseable {
    private final Settings flags;
    private final String version;
    private final CompletableFuture<Integer> exitCode = new CompletableFuture<>();
    private volatile @Nullable CoedpilotClient client;
    private volatile @Nullable Parts parts;
    private volatile boolean shutDown;

    Server(Settings flags, String version) {
        this.flags = flags;
        this.version = version;
    }

    void connect(CoedpilotClient client) {
        this.client = client;
    }

    CompletableFuture<Integer> exitCode() {
        return exitCode;
    }

    @Override
    public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
        if (parts != null) {
            throw Errors.of(ResponseErrorCode.InvalidRequest, "the server is initialized already");
        }
        CoedpilotClient connected = requireNonNull(client);
        parts = Parts.assemble(connected, new ClientFacts(params), settings(params, connected));
        Optional.ofNullable(params.getProcessId()).flatMap(ProcessHandle::of).ifPresent(this::exitWith);
        return CompletableFuture.completedFuture(
                new InitializeResult(capabilities(), new ServerInfo("coedpilot", version)));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing can fail in it.
    private void exitWith(ProcessHandle parent) {
        parent.onExit().thenRun(this::exit);
    }

    private Settings settings(InitializeParams params, CoedpilotClient connected) {
        try {
            return params.getInitializationOptions() instanceof JsonObject options
                    ? flags.overriddenBy(options)
                    : flags;
        } catch (BadInputException e) {
            connected.showMessage(
                    new MessageParams(MessageType.Warning, "CoEdPilot ignores its settings: " + e.getMessage()));
            return flags;
        }
    }

    private static ServerCapabilities capabilities() {
        TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
        sync.setOpenClose(true);
        sync.setChange(TextDocumentSyncKind.Incremental);
        sync.setSave(true);
        ServerCapabilities capabilities = new ServerCapabilities();
        capabilities.setTextDocumentSync(sync);
        capabilities.setCodeActionProvider(new CodeActionOptions(List.of(CodeActionKind.QuickFix)));
        capabilities.setExecuteCommandProvider(new ExecuteCommandOptions(WorkspaceEvents.COMMANDS));
        return capabilities;
    }

    @Override
    public void initialized(InitializedParams params) {
        parts().analysis().warmUp();
    }

    @Override
    public void setTrace(SetTraceParams params) {
        // The server sends no traces, and LSP4J's default would throw.
    }

    @Override
    public CompletableFuture<LocationsResult> locations(@Nullable LocationsParams params) {
        return parts().requests().locations(params);
    }

    @Override
    public CompletableFuture<OptionsResult> options(OptionsParams params) {
        return parts().requests().options(params);
    }

    @Override
    public CompletableFuture<Void> dismiss(DismissParams params) {
        return parts().requests().dismiss(params);
    }

    @Override
    public TextDocumentService getTextDocumentService() {
        return new DocumentEvents(this::parts);
    }

    @Override
    public WorkspaceService getWorkspaceService() {
        return new WorkspaceEvents(this::parts);
    }

    @Override
    public CompletableFuture<Object> shutdown() {
        shutDown = true;
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void exit() {
        exitCode.complete(shutDown ? 0 : 1);
    }

    @Override
    public void close() {
        if (parts != null) {
            parts.analysis().close();
        }
    }

    private Parts parts() {
        if (parts == null) {
            throw Errors.of(ResponseErrorCode.ServerNotInitialized, "the server is not initialized yet");
        }
        if (shutDown) {
            throw Errors.of(ResponseErrorCode.InvalidRequest, "the server has been shut down");
        }
        return parts;
    }
}
