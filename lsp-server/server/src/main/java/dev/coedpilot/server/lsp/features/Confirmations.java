package dev.coedpilot.server.lsp.features;

import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.protocol.FinishParams;
import dev.coedpilot.server.lsp.convert.ClientSupport;
import dev.coedpilot.server.lsp.convert.Errors;
import dev.coedpilot.server.lsp.convert.Replies;
import dev.coedpilot.server.lsp.convert.WorkspaceEdits;
import dev.coedpilot.server.report.Printable;
import dev.coedpilot.server.session.Changes;
import dev.coedpilot.server.session.Workspace;
import dev.coedpilot.server.session.analysis.Futures;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.ApplyWorkspaceEditParams;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.services.LanguageClient;
import org.jspecify.annotations.Nullable;

/** Has the client apply a repeated change to all its matches, and never before the user has agreed. */
public record Confirmations(Changes changes, Workspace workspace, WorkspaceEdits edits, LanguageClient client) {
    private static final String YES = "Apply";

    /** A message has no room for more of a diff. */
    private static final int SHOWN_LINES = 12;

    /** Whether a client can be made to ask. */
    boolean areAvailable() {
        ClientSupport support = edits.client();
        return goWithTheEdit() || (support.appliesEdits() && (support.confirmsEdits() || support.asksQuestions()));
    }

    /** Whether an action can carry the edit, which takes too long to come before it is chosen. */
    boolean goWithTheEdit() {
        return edits.client().confirmsEdits() && edits.client().resolvesEdits();
    }

    CompletableFuture<WorkspaceEdit> edit(String changeId) {
        return Futures.then(finish(changeId), edits::of);
    }

    /** It answers once the user is being asked, as some clients would not ask while they wait. */
    public CompletableFuture<Void> applyToAll(@Nullable FinishParams params) {
        if (params == null || params.id() == null) {
            throw Errors.invalidParams("id is required");
        }
        return Futures.then(finish(params.id()), finish -> {
            if (edits.client().confirmsEdits()) {
                apply(finish);
            } else {
                ask(params.id(), finish);
            }
            return null;
        });
    }

    private CompletableFuture<Changes.Finish> finish(String changeId) {
        return Futures.then(changes.finish(changeId, Map.of(), /* renamesFiles= */ false), finish -> {
            if (finish.edits().isEmpty()) {
                throw new BadInputException("no place has a safe text. " + String.join(" ", finish.notes()));
            }
            return finish;
        });
    }

    private void ask(String changeId, Changes.Finish finish) {
        String diff = finish.diff().get();
        List<String> lines = diff.lines().filter(line -> !line.startsWith(" ")).toList();
        List<String> message = new ArrayList<>(List.of(finish.question().orElse("Apply this change") + "?"));
        message.addAll(finish.notes());
        lines.stream().limit(SHOWN_LINES).forEach(message::add);
        if (lines.size() > SHOWN_LINES) {
            message.add("… and " + Printable.count(lines.size() - SHOWN_LINES, "more line"));
        }
        ShowMessageRequestParams question =
                new ShowMessageRequestParams(List.of(new MessageActionItem(YES), new MessageActionItem("Cancel")));
        question.setType(MessageType.Info);
        question.setMessage(String.join("\n", message));
        Replies.ignore(client.showMessageRequest(question).thenAccept(answer -> {
            if (answer != null && YES.equals(answer.getTitle())) {
                applyIfUnchanged(changeId, diff);
            }
        }));
    }

    /** Files can change while a question is open, and the client cannot tell that of closed ones. */
    private void applyIfUnchanged(String changeId, String agreed) {
        Replies.ignore(finish(changeId).whenComplete((now, failure) -> {
            if (failure == null && now.diff().get().equals(agreed)) {
                apply(now);
            } else {
                client.showMessage(new MessageParams(
                        MessageType.Warning, "CoEdPilot applied nothing, as the files have changed since it asked."));
            }
        }));
    }

    private void apply(Changes.Finish finish) {
        Replies.ignore(client.applyEdit(new ApplyWorkspaceEditParams(edits.of(finish), "CoEdPilot"))
                .thenRun(workspace::fixApplied));
    }
}
