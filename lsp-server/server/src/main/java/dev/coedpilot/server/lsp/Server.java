package dev.coedpilot.server.lsp;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.protocol.CoedpilotClient;
import dev.coedpilot.protocol.CoedpilotServer;
import dev.coedpilot.protocol.CommentsParams;
import dev.coedpilot.protocol.CommentsResult;
import dev.coedpilot.protocol.DescribeParams;
import dev.coedpilot.protocol.DismissParams;
import dev.coedpilot.protocol.EditsResult;
import dev.coedpilot.protocol.FixesParams;
import dev.coedpilot.protocol.FixesResult;
import dev.coedpilot.protocol.ForgetParams;
import dev.coedpilot.protocol.InlineEditParams;
import dev.coedpilot.protocol.InlineEditResult;
import dev.coedpilot.protocol.LocationsParams;
import dev.coedpilot.protocol.LocationsResult;
import dev.coedpilot.protocol.NoParams;
import dev.coedpilot.protocol.OptionsParams;
import dev.coedpilot.protocol.OptionsResult;
import dev.coedpilot.protocol.OriginParams;
import dev.coedpilot.protocol.ProblemsParams;
import dev.coedpilot.protocol.RefineParams;
import dev.coedpilot.protocol.RefineResult;
import dev.coedpilot.protocol.StandingResult;
import dev.coedpilot.server.backend.Backend;
import dev.coedpilot.server.backend.LocalSetup;
import dev.coedpilot.server.settings.Settings;
import java.time.Clock;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.jspecify.annotations.Nullable;

/** The server's life cycle. Handlers run on the thread that reads messages, so none of them waits for the model. */
final class Server implements CoedpilotServer, AutoCloseable {
    private final Settings flags;
    private final String version;
    private final Function<LocalSetup, Backend> loader;
    private final Clock clock;
    private final CompletableFuture<Integer> exitCode = new CompletableFuture<>();
    private volatile @Nullable CoedpilotClient client;
    private volatile @Nullable Parts parts;
    private volatile boolean shutDown;

    Server(Settings flags, String version, Function<LocalSetup, Backend> loader, Clock clock) {
        this.loader = loader;
        this.clock = clock;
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
        ClientFacts facts = new ClientFacts(params);
        Parts assembled = Parts.assemble(requireNonNull(client), facts, flags, loader, clock);
        parts = assembled;
        Optional.ofNullable(params.getProcessId()).flatMap(ProcessHandle::of).ifPresent(this::exitWith);
        return CompletableFuture.completedFuture(new InitializeResult(
                Capabilities.of(
                        facts,
                        assembled.diagnostics().isPulled(),
                        assembled.commands().names()),
                new ServerInfo("coedpilot", version)));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing can fail in it.
    private void exitWith(ProcessHandle parent) {
        parent.onExit().thenRun(this::exit);
    }

    /** In place of a message with a document's text that could not be read. */
    void lose(String uri, String cause) {
        Optional.ofNullable(parts).ifPresent(serving -> serving.sync().lose(uri, cause));
    }

    @Override
    public void initialized(InitializedParams params) {
        parts().workspace().start();
    }

    @Override
    public void setTrace(SetTraceParams params) {
        Optional.ofNullable(parts).ifPresent(serving -> serving.tracing().setLevel(params.getValue()));
    }

    @Override
    public CompletableFuture<LocationsResult> locations(@Nullable LocationsParams params) {
        return parts().requests().locations(params);
    }

    @Override
    public CompletableFuture<OptionsResult> options(OptionsParams params) {
        return parts().fixes().options(params);
    }

    @Override
    public CompletableFuture<Void> dismiss(DismissParams params) {
        return parts().requests().dismiss(params);
    }

    @Override
    public CompletableFuture<FixesResult> fixes(FixesParams params) {
        return parts().fixes().at(params);
    }

    @Override
    public CompletableFuture<StandingResult> standing(@Nullable NoParams params) {
        return CompletableFuture.completedFuture(parts().standing().now());
    }

    @Override
    public void origin(OriginParams params) {
        parts().sync().declare(params);
    }

    @Override
    public CompletableFuture<Void> describe(DescribeParams params) {
        return parts().requests().describe(params);
    }

    @Override
    public CompletableFuture<Void> predict(@Nullable NoParams params) {
        return parts().analysis().predict();
    }

    @Override
    public CompletableFuture<EditsResult> edits(@Nullable NoParams params) {
        return parts().requests().edits();
    }

    @Override
    public CompletableFuture<Void> forget(ForgetParams params) {
        return parts().requests().forget(params);
    }

    @Override
    public CompletableFuture<Void> reset(@Nullable NoParams params) {
        return parts().requests().reset();
    }

    @Override
    public CompletableFuture<CommentsResult> comments(CommentsParams params) {
        return parts().comments().load(params);
    }

    @Override
    public CompletableFuture<Void> clearComments(@Nullable NoParams params) {
        return parts().comments().clear();
    }

    @Override
    public CompletableFuture<RefineResult> refine(RefineParams params) {
        return parts().refinements().refine(params);
    }

    @Override
    public void problems(ProblemsParams params) {
        parts().requests().problems(params);
    }

    @Override
    public CompletableFuture<InlineEditResult> inlineEdit(InlineEditParams params) {
        return parts().inlineEdits().next(params);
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
            parts.revisions().close();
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
