package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.Hunk;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Splice;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.server.report.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.TextDocumentEdit;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** Offers the options of flags as code actions, fitted to the file as it is at that moment. */
final class QuickFixes {
    private static final int MAX_TITLE_CHARACTERS = 100;

    private final Documents documents;
    private final Flags flags;
    private final Analysis analysis;
    private final ClientFacts client;

    QuickFixes(Documents documents, Flags flags, Analysis analysis, ClientFacts client) {
        this.documents = documents;
        this.flags = flags;
        this.analysis = analysis;
        this.client = client;
    }

    List<CodeAction> at(@Nullable CodeActionParams params) {
        if (params == null || params.getTextDocument() == null || params.getRange() == null) {
            throw Errors.invalidParams("textDocument and range are required");
        }
        List<String> kinds =
                params.getContext() == null ? null : params.getContext().getOnly();
        String uri = params.getTextDocument().getUri();
        List<Flag> inFile = flags.in(documents.pathOf(uri));
        if (inFile.isEmpty() || (kinds != null && !kinds.isEmpty() && !kinds.contains(CodeActionKind.QuickFix))) {
            return List.of();
        }
        LineRange asked = Positions.touchedLines(params.getRange());
        List<CodeAction> actions = new ArrayList<>();
        documents
                .findByUri(uri)
                .ifPresent(document -> inFile.forEach(flag -> flag.rangeIn(document.text())
                        .filter(range -> range.isEmpty() ? range.distanceTo(asked) == 0 : range.collidesWith(asked))
                        .ifPresent(range -> actions.addAll(actions(flag, range, document)))));
        return actions;
    }

    private List<CodeAction> actions(Flag flag, LineRange range, Document document) {
        List<Option> options =
                flag.suggestion().options().stream().filter(document::canTake).toList();
        analysis.tell(project -> project.offered(new Place(document.path(), range), document.text(), options));
        List<CodeAction> actions = new ArrayList<>();
        for (Option option : options) {
            CodeAction action = new CodeAction(title(document.text().lines(range), option.lines()));
            action.setKind(CodeActionKind.QuickFix);
            action.setDiagnostics(List.of(flag.diagnosticAt(range)));
            action.setIsPreferred(actions.isEmpty());
            action.setEdit(edit(
                    document, Splice.between(document.raw(), document.raw().replace(range, option.lines()))));
            action.setCommand(new Command("Find the next edits", WorkspaceEvents.ACCEPTED));
            actions.add(action);
        }
        return actions;
    }

    private WorkspaceEdit edit(Document document, Splice splice) {
        List<TextEdit> edits = List.of(Positions.editOf(splice));
        return client.takesVersionedEdits()
                ? new WorkspaceEdit(List.of(Either.forLeft(new TextDocumentEdit(
                        new VersionedTextDocumentIdentifier(document.uri(), document.version()), edits))))
                : new WorkspaceEdit(Map.of(document.uri(), edits));
    }

    /** Names the lines that are new, or if there are none, those that go. */
    static String title(List<String> before, List<String> after) {
        List<Hunk> hunks = Diff.between(new Text(before), new Text(after)).hunks();
        String added = joined(new Text(after), hunks.stream().map(Hunk::after));
        String removed = joined(new Text(before), hunks.stream().map(Hunk::before));
        String title =
                added.isEmpty() ? "Delete: " + removed : (removed.isEmpty() ? "Insert: " : "Change to: ") + added;
        return title.codePointCount(0, title.length()) <= MAX_TITLE_CHARACTERS
                ? title
                : title.substring(0, title.offsetByCodePoints(0, MAX_TITLE_CHARACTERS - 1)) + "…";
    }

    private static String joined(Text text, Stream<LineRange> ranges) {
        return ranges.flatMap(range -> text.lines(range).stream())
                .filter(line -> !line.isBlank())
                .map(line -> Printable.line(line.strip()))
                .collect(Collectors.joining(" "));
    }
}
