package dev.coedpilot.eclipse.core.lsp;

import static java.util.Objects.requireNonNullElse;

import dev.coedpilot.eclipse.core.Assistant;
import dev.coedpilot.eclipse.core.model.Fix;
import dev.coedpilot.eclipse.core.model.Lines;
import dev.coedpilot.eclipse.core.model.Loan;
import dev.coedpilot.eclipse.core.model.Location;
import dev.coedpilot.eclipse.core.model.Preview;
import dev.coedpilot.eclipse.core.model.PriorEdit;
import dev.coedpilot.eclipse.core.model.Refusal;
import dev.coedpilot.eclipse.core.model.Replacement;
import dev.coedpilot.eclipse.core.model.SourceFile;
import dev.coedpilot.protocol.CoedpilotServer;
import dev.coedpilot.protocol.DescribeParams;
import dev.coedpilot.protocol.DismissParams;
import dev.coedpilot.protocol.EditsResult;
import dev.coedpilot.protocol.FixesParams;
import dev.coedpilot.protocol.FixesResult;
import dev.coedpilot.protocol.ForgetParams;
import dev.coedpilot.protocol.LocationsParams;
import dev.coedpilot.protocol.NoParams;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.OperationCanceledException;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.jsonrpc.JsonRpcException;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;

/** Asks the server on behalf of a job, which waits for the answer. */
final class Requests implements Assistant {
    private static final Duration CHECK_FOR_CANCELLATION = Duration.ofMillis(100);

    private final ClientThread thread;
    private final Supervisor supervisor;
    private final Documents documents;
    private final Locations locations;
    private final Runnable onNews;
    private volatile String description = "";

    Requests(ClientThread thread, Supervisor supervisor, Documents documents, Locations locations, Runnable onNews) {
        this.onNews = onNews;
        this.thread = thread;
        this.supervisor = supervisor;
        this.documents = documents;
        this.locations = locations;
    }

    String description() {
        return description;
    }

    @Override
    public void predict(String text, IProgressMonitor monitor) {
        ask(server -> server.describe(new DescribeParams(text)), monitor);
        description = text;
        thread.execute(onNews);
        ask(server -> server.locations(new LocationsParams(null, LISTED, null)), monitor);
        renewLocations(monitor);
    }

    @Override
    public List<Fix> fixes(Location location, IProgressMonitor monitor) {
        return fixes(location.file(), uri -> new FixesParams(uri, null, location.id()), monitor);
    }

    @Override
    public List<Fix> fixes(SourceFile file, int firstLine, int lastLine, IProgressMonitor monitor) {
        Range lines = new Range(new Position(firstLine, 0), new Position(lastLine + 1, 0));
        return fixes(file, uri -> new FixesParams(uri, lines), monitor);
    }

    /** The server gets Eclipse's own text of a closed file first, so an edit never rests on another reading of it. */
    private List<Fix> fixes(SourceFile file, Function<String, FixesParams> params, IProgressMonitor monitor) {
        record Asked(String base, CompletableFuture<FixesResult> answer) {}
        try (Loan loan = new Loan(file, monitor)) {
            Asked asked = onClientThread(
                    () -> {
                        Connection connection = supervisor.require();
                        String base = documents
                                .textShownFor(loan.buffer())
                                .orElseThrow(() -> new Refusal(file.name() + " is too large for CoEdPilot."));
                        return new Asked(
                                base, connection.ask(server -> server.fixes(params.apply(Uris.of(file.path())))));
                    },
                    monitor);
            Lines base = new Lines(asked.base());
            return await(asked.answer(), monitor).fixes().stream()
                    .map(fix -> new Fix(
                            new Preview(fix.title(), fix.diff()),
                            fix.confidence(),
                            file,
                            base.text(),
                            fix.edit().getDocumentChanges().get(0).getLeft().getEdits().stream()
                                    .map(edit -> replacement(edit, base))
                                    .toList()))
                    .toList();
        }
    }

    private static Replacement replacement(TextEdit edit, Lines base) {
        ToIntFunction<Position> offset = position -> base.start(position.getLine()) + position.getCharacter();
        int start = offset.applyAsInt(edit.getRange().getStart());
        return new Replacement(start, offset.applyAsInt(edit.getRange().getEnd()) - start, edit.getNewText());
    }

    @Override
    public void dismiss(Location location, IProgressMonitor monitor) {
        ask(server -> server.dismiss(new DismissParams(location.id())), monitor);
        locations.renew();
    }

    @Override
    public List<PriorEdit> edits(IProgressMonitor monitor) {
        if (supervisor.connection().isEmpty()) {
            return List.of();
        }
        EditsResult answer = ask(server -> server.edits(new NoParams()), monitor);
        return onClientThread(
                () -> answer.edits().stream()
                        .map(edit -> new PriorEdit(
                                edit.id(),
                                documents.fileAt(Uris.pathOf(edit.uri())),
                                edit.range().getStart().getLine(),
                                edit.before(),
                                edit.after(),
                                requireNonNullElse(edit.places(), 1)))
                        .toList(),
                monitor);
    }

    @Override
    public void forget(PriorEdit edit, IProgressMonitor monitor) {
        ask(server -> server.forget(new ForgetParams(edit.id())), monitor);
        locations.renew();
        thread.execute(onNews);
    }

    @Override
    public void reset(IProgressMonitor monitor) {
        ask(server -> server.reset(new NoParams()), monitor);
        description = "";
        thread.execute(onNews);
        locations.renew();
    }

    /** Unlike {@link Locations#renew}, it returns when they are in place. */
    private void renewLocations(IProgressMonitor monitor) {
        await(onClientThread(locations::ask, monitor), monitor);
    }

    private <T> T ask(Function<CoedpilotServer, CompletableFuture<T>> request, IProgressMonitor monitor) {
        return await(
                onClientThread(
                        () -> {
                            Connection connection = supervisor.require();
                            documents.flush();
                            return connection.ask(request);
                        },
                        monitor),
                monitor);
    }

    private <T> T onClientThread(Supplier<T> task, IProgressMonitor monitor) {
        return await(CompletableFuture.supplyAsync(task, thread), monitor);
    }

    private <T> T await(CompletableFuture<T> answer, IProgressMonitor monitor) {
        while (!monitor.isCanceled() && !thread.isClosed()) {
            try {
                return answer.get(CHECK_FOR_CANCELLATION.toMillis(), TimeUnit.MILLISECONDS);
            } catch (TimeoutException notYet) {
                // Look at the monitor again.
            } catch (ExecutionException e) {
                throw refusal(requireNonNullElse(e.getCause(), e));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                break;
            }
        }
        // That writes to the server.
        thread.execute(() -> answer.cancel(false));
        throw new OperationCanceledException();
    }

    private static RuntimeException refusal(Throwable cause) {
        if (cause instanceof ResponseErrorException refused) {
            return new Refusal(
                    refused.getResponseError().getCode() == ResponseErrorCode.ContentModified.getValue()
                            ? "The text has changed since this was suggested, so nothing was applied."
                            : "The server cannot do that: " + refused.getMessage() + ".",
                    refused);
        }
        if (cause instanceof JsonRpcException) {
            return Connection.ended();
        }
        return cause instanceof Refusal refusal ? refusal : new IllegalStateException(cause);
    }
}
