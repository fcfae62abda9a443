package dev.coedpilot.server.editors;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.eclipse.lsp4j.services.LanguageClient;

/** Stands in for a language's own server. It reports an error on each line that has the word {@code undefined}. */
public final class MockCompiler {
    private LanguageClient client;

    public static void main(String[] arguments) throws ExecutionException, InterruptedException {
        MockCompiler compiler = new MockCompiler();
        Launcher<LanguageClient> launcher =
                Launcher.createLauncher(compiler, LanguageClient.class, System.in, System.out);
        compiler.client = launcher.getRemoteProxy();
        launcher.startListening().get();
        System.exit(0);
    }

    @JsonRequest
    public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
        ServerCapabilities capabilities = new ServerCapabilities();
        capabilities.setTextDocumentSync(TextDocumentSyncKind.Full);
        return CompletableFuture.completedFuture(new InitializeResult(capabilities));
    }

    @JsonNotification("textDocument/didOpen")
    public void didOpen(DidOpenTextDocumentParams params) {
        check(params.getTextDocument().getUri(), params.getTextDocument().getText());
    }

    @JsonNotification("textDocument/didChange")
    public void didChange(DidChangeTextDocumentParams params) {
        check(
                params.getTextDocument().getUri(),
                params.getContentChanges().get(0).getText());
    }

    @JsonRequest
    public CompletableFuture<Object> shutdown() {
        return CompletableFuture.completedFuture(null);
    }

    @JsonNotification
    public void exit() {
        System.exit(0);
    }

    private void check(String uri, String text) {
        List<String> lines = text.lines().toList();
        List<Diagnostic> errors = IntStream.range(0, lines.size())
                .filter(line -> lines.get(line).contains("undefined"))
                .mapToObj(line -> new Diagnostic(
                        new Range(new Position(line, 0), new Position(line, 1)),
                        "unknown name",
                        DiagnosticSeverity.Error,
                        "mock"))
                .toList();
        client.publishDiagnostics(new PublishDiagnosticsParams(uri, errors));
    }
}
