package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.history.FileChange;
import dev.coedpilot.protocol.Fix;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.ResourceOperation;
import org.eclipse.lsp4j.TextDocumentEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** Hands edits to the client, and notes each so that it is known as the user's once it is applied. */
record Edits(Analysis analysis, ClientFacts client) {
    WorkspaceEdit offer(Collection<Rewriting> files) {
        files.forEach(this::note);
        return client.takesVersionedEdits()
                ? new WorkspaceEdit(files.stream()
                        .map(file -> Either.<TextDocumentEdit, ResourceOperation>forLeft(
                                new TextDocumentEdit(identifier(file.document()), file.edits())))
                        .toList())
                : new WorkspaceEdit(files.stream()
                        .collect(Collectors.toMap(file -> file.document().uri(), Rewriting::edits)));
    }

    /** Those that can still be applied. */
    List<Fix> offer(List<Remedy> remedies, View view) {
        return remedies.stream()
                .flatMap(remedy -> remedy
                        .in(view)
                        .filter(Rewriting::isSafe)
                        .map(fix -> new Fix(fix.title(), remedy.confidence(), fix.diff(), offer(List.of(fix))))
                        .stream())
                .toList();
    }

    void note(Rewriting file) {
        FileChange change = file.change();
        analysis.tell(project -> project.offered(change, file.comment()));
    }

    static VersionedTextDocumentIdentifier identifier(Document document) {
        return new VersionedTextDocumentIdentifier(document.uri(), document.version());
    }

    /** For a client to run once it has applied a fix. */
    static Command accepted() {
        return new Command("Find the next edits", Commands.ACCEPTED);
    }
}
