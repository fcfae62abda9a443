package dev.coedpilot.server.lsp;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import dev.coedpilot.protocol.CommentsParams;
import dev.coedpilot.protocol.DescribeParams;
import dev.coedpilot.protocol.DismissParams;
import dev.coedpilot.protocol.FixesParams;
import dev.coedpilot.protocol.ForgetParams;
import dev.coedpilot.protocol.LocationsParams;
import dev.coedpilot.protocol.OptionsParams;
import dev.coedpilot.protocol.RefineParams;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.eclipse.lsp4j.ApplyWorkspaceEditParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.services.LanguageClient;
import org.jspecify.annotations.Nullable;

/** Runs {@code workspace/executeCommand}. */
final class Commands {
    static final String ACCEPTED = "coedpilot.accepted";
    static final String DISMISS = "coedpilot.dismiss";
    static final String SUGGEST = "coedpilot.suggest";

    private final Map<String, Function<ExecuteCommandParams, CompletableFuture<?>>> byName = new TreeMap<>();

    Commands(
            Requests requests,
            Standing standing,
            Fixes fixes,
            Comments comments,
            Refinements refinements,
            Analysis analysis,
            LanguageClient client) {
        add("coedpilot.locations", LocationsParams.class, requests::locations);
        add("coedpilot.options", OptionsParams.class, fixes::options);
        add("coedpilot.fixes", FixesParams.class, fixes::at);
        add(DISMISS, DismissParams.class, requests::dismiss);
        add("coedpilot.describe", DescribeParams.class, requests::describe);
        add("coedpilot.forget", ForgetParams.class, requests::forget);
        add("coedpilot.comments", CommentsParams.class, comments::load);
        add("coedpilot.refine", RefineParams.class, refinements::refine);
        add(
                SUGGEST,
                FixesParams.class,
                params -> Analysis.then(fixes.best(params), edit -> {
                            Replies.ignore(client.applyEdit(new ApplyWorkspaceEditParams(edit, "CoEdPilot")));
                            return edit;
                        })
                        .thenRun(analysis::startRoundAfterPause));
        byName.put("coedpilot.predict", params -> analysis.predict());
        byName.put("coedpilot.clearComments", params -> comments.clear());
        byName.put("coedpilot.edits", params -> requests.edits());
        byName.put("coedpilot.standing", params -> CompletableFuture.completedFuture(standing.now()));
        byName.put("coedpilot.reset", params -> requests.reset());
        byName.put(ACCEPTED, params -> {
            // A client may have written the fix straight to disk, and then this is the only word of it.
            analysis.startRoundAfterPause();
            return CompletableFuture.completedFuture(null);
        });
    }

    private interface Handler<T> {
        CompletableFuture<?> handle(@Nullable T argument);
    }

    List<String> names() {
        return List.copyOf(byName.keySet());
    }

    @SuppressWarnings("unchecked") // Wrapping the future would hide the client's cancellation from it.
    CompletableFuture<Object> run(@Nullable ExecuteCommandParams params) {
        String name = params == null ? null : params.getCommand();
        Function<ExecuteCommandParams, CompletableFuture<?>> command = name == null ? null : byName.get(name);
        if (params == null || command == null) {
            throw Errors.invalidParams("unknown command: " + name);
        }
        return (CompletableFuture<Object>) command.apply(params);
    }

    private <T> void add(String name, Class<T> type, Handler<T> handler) {
        byName.put(name, params -> handler.handle(argument(params, type)));
    }

    private static <T> @Nullable T argument(ExecuteCommandParams params, Class<T> type) {
        List<Object> arguments = params.getArguments();
        try {
            return arguments == null || arguments.isEmpty()
                    ? null
                    : new Gson().fromJson((JsonElement) arguments.get(0), type);
        } catch (JsonParseException e) {
            throw Errors.invalidParams("the argument of " + params.getCommand() + " is malformed: " + e.getMessage());
        }
    }
}
