package dev.coedpilot.server.lsp;

import dev.coedpilot.server.lsp.convert.ClientSupport;
import dev.coedpilot.server.session.status.StatusListener;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.ProgressParams;
import org.eclipse.lsp4j.WorkDoneProgressBegin;
import org.eclipse.lsp4j.WorkDoneProgressCreateParams;
import org.eclipse.lsp4j.WorkDoneProgressEnd;
import org.eclipse.lsp4j.WorkDoneProgressNotification;
import org.eclipse.lsp4j.WorkDoneProgressReport;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.LanguageClient;

/** Shows a long start in the client's own progress display, if it has one. */
final class IndexingProgress implements StatusListener.Progress {
    private final LanguageClient client;
    private final Either<String, Integer> token = Either.forLeft("coedpilot-" + UUID.randomUUID());

    /** Nothing may be sent before the client has taken the token, and the work does not wait for that. */
    private CompletableFuture<Void> sent;

    IndexingProgress(LanguageClient client, ClientSupport support) {
        this.client = client;
        sent = support.showsProgress()
                ? client.createProgress(new WorkDoneProgressCreateParams(token))
                : new CompletableFuture<>();
        WorkDoneProgressBegin begin = new WorkDoneProgressBegin();
        begin.setTitle("CoEdPilot");
        begin.setPercentage(0);
        send(begin);
    }

    @Override
    public void report(String step, int percentage) {
        WorkDoneProgressReport report = new WorkDoneProgressReport();
        report.setMessage(step);
        report.setPercentage(percentage);
        send(report);
    }

    @Override
    public void close() {
        send(new WorkDoneProgressEnd());
    }

    private void send(WorkDoneProgressNotification value) {
        sent = sent.thenRun(() -> client.notifyProgress(new ProgressParams(token, Either.forLeft(value))));
    }
}
