package dev.coedpilot.server.lsp.features;

import com.google.gson.JsonPrimitive;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.protocol.DismissParams;
import dev.coedpilot.protocol.FinishParams;
import dev.coedpilot.protocol.FixesParams;
import dev.coedpilot.server.lsp.convert.ClientSupport;
import dev.coedpilot.server.lsp.convert.Errors;
import dev.coedpilot.server.lsp.convert.Positions;
import dev.coedpilot.server.lsp.convert.WorkspaceEdits;
import dev.coedpilot.server.report.Printable;
import dev.coedpilot.server.session.Changes;
import dev.coedpilot.server.session.FixProvider;
import dev.coedpilot.server.session.QuickFixes;
import dev.coedpilot.server.session.analysis.Futures;
import dev.coedpilot.server.session.documents.Document;
import dev.coedpilot.server.session.documents.Documents;
import dev.coedpilot.server.session.flags.Flag;
import dev.coedpilot.server.session.flags.RepeatedChange;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CodeActionTriggerKind;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.jspecify.annotations.Nullable;

/** Offers the fixes of flags as code actions, and a fresh edit for any selection. */
public final class CodeActions {
    /** The commands that its actions name. */
    public static final String DISMISS = "coedpilot.dismiss";

    public static final String SUGGEST = "coedpilot.suggest";

    public static final String APPLY_TO_ALL = "coedpilot.applyToAll";

    private static final int REMEMBERED = 256;

    private final Documents documents;
    private final QuickFixes quickFixes;
    private final Changes changes;
    private final Confirmations confirmations;
    private final FixProvider provider;
    private final Diagnostics diagnostics;
    private final WorkspaceEdits edits;
    private final ClientSupport client;

    /** The edits of the latest actions, by the number in their data. */
    private final NavigableMap<Long, Supplier<CompletableFuture<WorkspaceEdit>>> unresolved = new TreeMap<>();

    public CodeActions(
            Documents documents,
            QuickFixes quickFixes,
            Changes changes,
            Confirmations confirmations,
            FixProvider provider,
            Diagnostics diagnostics,
            ClientSupport client) {
        this.documents = documents;
        this.quickFixes = quickFixes;
        this.changes = changes;
        this.confirmations = confirmations;
        this.provider = provider;
        this.diagnostics = diagnostics;
        this.client = client;
        edits = new WorkspaceEdits(client);
    }

    @JsonRequest("textDocument/codeAction")
    public CompletableFuture<List<CodeAction>> at(@Nullable CodeActionParams params) {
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
                actions.addAll(quickFixes(lines, document));
            }
            boolean isAsked =
                    !Positions.isCaret(params.getRange()) || context.getTriggerKind() == CodeActionTriggerKind.Invoked;
            if (isAsked && isWanted(CodeActionKind.RefactorRewrite, context) && provider.isAvailableIn(document)) {
                suggestion(document, params.getRange()).ifPresent(actions::add);
            }
        });
        return CompletableFuture.completedFuture(actions);
    }

    @JsonRequest("codeAction/resolve")
    public CompletableFuture<CodeAction> resolve(@Nullable CodeAction action) {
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
        return Futures.then(edit.get(), resolved -> {
            complete(action, resolved);
            return action;
        });
    }

    /** The command must not come earlier, as Eglot resolves no action that has one. */
    private static void complete(CodeAction action, WorkspaceEdit edit) {
        action.setEdit(edit);
        action.setCommand(WorkspaceEdits.accepted());
    }

    private static boolean isWanted(String kind, CodeActionContext context) {
        List<String> only = context.getOnly();
        return only == null || only.isEmpty() || only.stream().anyMatch(outer -> (kind + ".").startsWith(outer + "."));
    }

    /** A change's update comes once: with its first flag, or last if it has none on the lines. */
    private List<CodeAction> quickFixes(LineRange lines, Document document) {
        List<RepeatedChange> repeated = confirmations.areAvailable() ? changes.repeatedOn(lines, document) : List.of();
        List<QuickFixes.Choices> flagged = quickFixes.on(
                lines, document, repeated.stream().map(RepeatedChange::id).collect(Collectors.toSet()));
        Set<String> changeIds = flagged.stream()
                .flatMap(choices -> choices.flag().flag().changeId().stream())
                .collect(Collectors.toSet());
        Map<String, CodeAction> updates = new LinkedHashMap<>();
        for (Changes.Update update : changes.on(lines, document, changeIds, client.renamesFiles())) {
            updates.put(
                    update.changeId(),
                    quickFix(update.title(), () -> edits.of(update.finish().get())));
        }
        repeated.forEach(change -> updates.put(change.id(), applyToAll(change)));
        List<CodeAction> actions = new ArrayList<>();
        flagged.forEach(choices ->
                actions.addAll(of(choices, choices.flag().flag().changeId().map(updates::remove))));
        actions.addAll(updates.values());
        return actions;
    }

    private List<CodeAction> of(QuickFixes.Choices choices, Optional<CodeAction> update) {
        Flag flag = choices.flag().flag();
        List<CodeAction> actions = new ArrayList<>();
        for (QuickFixes.Choice option : choices.options()) {
            CodeAction action = of(option);
            action.setIsPreferred(actions.isEmpty());
            actions.add(action);
        }
        update.ifPresent(actions::add);
        choices.offers().forEach(offer -> actions.add(of(offer)));
        choices.together().map(this::of).ifPresent(actions::add);
        CodeAction dismiss = new CodeAction(flag.isComment() ? "Dismiss this comment" : "Dismiss this suggestion");
        dismiss.setCommand(new Command(dismiss.getTitle(), DISMISS, List.of(new DismissParams(flag.id()))));
        dismiss.setKind(CodeActionKind.QuickFix);
        actions.add(dismiss);
        actions.forEach(action -> action.setDiagnostics(List.of(diagnostics.of(choices.flag()))));
        return actions;
    }

    private CodeAction applyToAll(RepeatedChange change) {
        int count = change.matches().size();
        CodeAction action = new CodeAction(
                "Apply to " + (count > 1 ? "all " : "") + Printable.matches(count) + ": " + change.summary());
        action.setKind(CodeActionKind.QuickFix);
        if (confirmations.goWithTheEdit()) {
            putOff(action, () -> confirmations.edit(change.id()));
        } else {
            action.setCommand(
                    new Command(action.getTitle(), APPLY_TO_ALL, List.of(new FinishParams(change.id(), null))));
        }
        return action;
    }

    private CodeAction of(QuickFixes.Choice choice) {
        return quickFix(choice.title(), () -> edits.of(choice.edits().get()));
    }

    private CodeAction quickFix(String title, Supplier<WorkspaceEdit> edit) {
        CodeAction action = new CodeAction(title);
        action.setKind(CodeActionKind.QuickFix);
        if (client.resolvesEdits()) {
            putOff(action, () -> CompletableFuture.completedFuture(edit.get()));
        } else {
            complete(action, edit.get());
        }
        return action;
    }

    private Optional<CodeAction> suggestion(Document document, Range range) {
        CodeAction action = new CodeAction("Suggest an edit here");
        action.setKind(CodeActionKind.RefactorRewrite);
        if (client.resolvesEdits()) {
            putOff(action, () -> Futures.then(provider.best(document, Positions.touchedLines(range)), edits::of));
        } else if (client.appliesEdits()) {
            action.setCommand(new Command(action.getTitle(), SUGGEST, List.of(new FixesParams(document.uri(), range))));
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
