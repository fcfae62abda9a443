package dev.coedpilot.server.lsp;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import dev.coedpilot.protocol.DismissParams;
import dev.coedpilot.protocol.LocationsParams;
import dev.coedpilot.protocol.OptionsParams;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.jspecify.annotations.Nullable;

/** The {@code workspace/*} messages. */
final class WorkspaceEvents implements WorkspaceService {
    static final String ACCEPTED = "coedpilot.accepted";
    private static final String LOCATIONS = "coedpilot.locations";
    private static final String OPTIONS = "coedpilot.options";
    private static final String DISMISS = "coedpilot.dismiss";
    static final List<String> COMMANDS = List.of(LOCATIONS, OPTIONS, DISMISS, ACCEPTED);

    private final Supplier<Parts> parts;

    WorkspaceEvents(Supplier<Parts> parts) {
        this.parts = parts;
    }

    @Override
    @SuppressWarnings("unchecked") // Wrapping the future would hide the client's cancellation from it.
    public CompletableFuture<Object> executeCommand(ExecuteCommandParams params) {
        CompletableFuture<?> result =
                switch (String.valueOf(params.getCommand())) {
                    case LOCATIONS -> parts.get().requests().locations(argument(params, LocationsParams.class));
                    case OPTIONS -> parts.get().requests().options(argument(params, OptionsParams.class));
                    case DISMISS -> parts.get().requests().dismiss(argument(params, DismissParams.class));
                    case ACCEPTED -> {
                        // A client may have written the fix straight to disk, and then this is the only word of it.
                        parts.get().analysis().startRoundAfterPause();
                        yield CompletableFuture.completedFuture(null);
                    }
                    default -> throw Errors.invalidParams("unknown command: " + params.getCommand());
                };
        return (CompletableFuture<Object>) result;
    }

    @Override
    public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {
        parts.get().analysis().startRoundAfterPause();
    }

    @Override
    public void didChangeConfiguration(DidChangeConfigurationParams params) {
        // Settings are read once, from the initialization options.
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
