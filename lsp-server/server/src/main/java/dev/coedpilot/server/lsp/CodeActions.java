package dev.coedpilot.server.lsp;

import com.google.gson.JsonPrimitive;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.protocol.DismissParams;
import dev.coedpilot.protocol.FixesParams;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CodeActionTriggerKind;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.jspecify.annotations.Nullable;

/** Offers the fixes of flags as code actions, and a fresh edit for any selection. */
final class CodeActions {
    private static final int REMEMBERED = 256;

    private final Documents documents;
    private final Flags flags;
    private final Diagnostics diagnostics;
    private final Edits edits;
    private final Fixes fixes;
    private final ClientFacts client;

    /** The edits of the latest actions, by the number in their data. */
    private final NavigableMap<Long, Supplier<CompletableFuture<WorkspaceEdit>>> unresolved = new TreeMap<>();

    private record Choice(Flag flag, Remedy remedy) {}

    CodeActions(Documents documents, Flags flags, Diagnostics diagnostics, Edits edits, Fixes fixes) {
        this.documents = documents;
        this.flags = flags;
        this.diagnostics = diagnostics;
        this.edits = edits;
        this.fixes = fixes;
        client = edits.client();
    }

    List<CodeAction> at(@Nullable CodeActionParams params) {
        if (params == null
                || params.getTextDocument() == null
                || params.getTextDocument().getUri() == null
                || !Positions.isComplete(params.getRange())) {
            throw Errors.invalidParams("textDocument and range are required");
        }
        CodeActionContext context = Objects.requireNonNullElse(params.getContext(), new CodeActionContext());
        List<CodeAction> actions = new ArrayList<>();
        documents.findByUri(params.getTextDocument().getUri()).ifPresent(document -> {
            LineRange lines = Positions.touchedLines(params.getRange());
            if (isWanted(CodeActionKind.QuickFix, context)) {
                flags.on(lines, document).forEach(flag -> actions.addAll(of(flag, document)));
            }
            boolean isAsked =
                    !Positions.isCaret(params.getRange()) || context.getTriggerKind() == CodeActionTriggerKind.Invoked;
            if (isAsked && isWanted(CodeActionKind.RefactorRewrite, context) && fixes.isAvailableIn(document)) {
                suggestion(document, params.getRange()).ifPresent(actions::add);
            }
        });
        return actions;
    }

    CompletableFuture<CodeAction> resolve(@Nullable CodeAction action) {
        if (action == null) {
            throw Errors.invalidParams("an action is required");
        }
        if (!(action.getData() instanceof JsonPrimitive number && number.isNumber())) {
            return CompletableFuture.completedFuture(action);
        }
        Supplier<CompletableFuture<WorkspaceEdit>> edit = unresolved.get(number.getAsLong());
        if (edit == null) {
            throw Errors.of(ResponseErrorCode.ContentModified, "this action is too old; ask for the actions again");
        }
        return Analysis.then(edit.get(), resolved -> {
            complete(action, resolved);
            return action;
        });
    }

    /** The command must not come earlier, as Eglot resolves no action that has one. */
    private static void complete(CodeAction action, WorkspaceEdit edit) {
        action.setEdit(edit);
        action.setCommand(Edits.accepted());
    }

    private static boolean isWanted(String kind, CodeActionContext context) {
        List<String> only = context.getOnly();
        return only == null || only.isEmpty() || only.stream().anyMatch(outer -> (kind + ".").startsWith(outer + "."));
    }

    private List<CodeAction> of(Flag flag, Document document) {
        View view = new View(documents).through(document);
        List<CodeAction> actions = new ArrayList<>();
        if (view.find(flag).isEmpty()) {
            return actions;
        }
        for (Remedy remedy : flag.remedies()) {
            Choice choice = new Choice(flag, remedy);
            rewriting(choice, view).ifPresent(rewriting -> {
                CodeAction action = fix(rewriting.title(), List.of(choice), document.uri());
                action.setIsPreferred(actions.isEmpty());
                actions.add(action);
            });
        }
        List<Choice> all = flags.all().stream()
                .filter(flag::goesWith)
                .flatMap(other -> other.remedies().stream().limit(1).map(best -> new Choice(other, best)))
                .filter(choice -> rewriting(choice, view).isPresent())
                .toList();
        if (all.size() > 1) {
            actions.add(fix("Apply to all " + all.size() + " places that are flagged", all, document.uri()));
        }
        CodeAction dismiss = new CodeAction(flag.isComment() ? "Dismiss this comment" : "Dismiss this suggestion");
        dismiss.setCommand(new Command(dismiss.getTitle(), Commands.DISMISS, List.of(new DismissParams(flag.id()))));
        actions.add(dismiss);
        for (CodeAction action : actions) {
            action.setKind(CodeActionKind.QuickFix);
            action.setDiagnostics(List.of(diagnostics.of(flag, view)));
        }
        return actions;
    }

    private CodeAction fix(String title, List<Choice> choices, String uri) {
        CodeAction action = new CodeAction(title);
        if (client.resolvesEdits()) {
            putOff(action, () -> CompletableFuture.completedFuture(edit(choices, uri)));
        } else {
            complete(action, edit(choices, uri));
        }
        return action;
    }

    private WorkspaceEdit edit(List<Choice> choices, String uri) {
        View view = new View(documents);
        documents.openAs(uri).ifPresent(view::through);
        List<Rewriting> all = choices.stream()
                .map(choice -> rewriting(choice, view)
                        .orElseThrow(() ->
                                Errors.changed(documents.uriOf(choice.flag().path()))))
                .toList();
        Map<String, Rewriting> byPath = new LinkedHashMap<>();
        // The places go first, so that one flag's import never pushes out another flag's fix.
        Stream.concat(all.stream().map(Rewriting::withoutImports), all.stream())
                .forEach(next -> byPath.merge(next.document().path(), next, Rewriting::plus));
        return edits.offer(byPath.values());
    }

    private static Optional<Rewriting> rewriting(Choice choice, View view) {
        return view.find(choice.flag())
                .flatMap(lines -> choice.remedy().in(view))
                .filter(Rewriting::isSafe);
    }

    private Optional<CodeAction> suggestion(Document document, Range range) {
        CodeAction action = new CodeAction("Suggest an edit here");
        action.setKind(CodeActionKind.RefactorRewrite);
        if (client.resolvesEdits()) {
            Anchor lines = Fixes.touchedBy(range, document);
            putOff(action, () -> fixes.best(document.uri(), lines));
        } else if (client.appliesEdits()) {
            action.setCommand(
                    new Command(action.getTitle(), Commands.SUGGEST, List.of(new FixesParams(document.uri(), range))));
        } else {
            return Optional.empty();
        }
        return Optional.of(action);
    }

    private void putOff(CodeAction action, Supplier<CompletableFuture<WorkspaceEdit>> edit) {
        long number = unresolved.isEmpty() ? 1 : unresolved.lastKey() + 1;
        unresolved.put(number, edit);
        unresolved.headMap(number - REMEMBERED, true).clear();
        action.setData(number);
    }
}
