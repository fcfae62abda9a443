package dev.coedpilot.protocol;

import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.eclipse.lsp4j.services.LanguageServer;
import org.jspecify.annotations.Nullable;

/** What a client can ask of the server. */
public interface CoedpilotServer extends LanguageServer {
    /** The places that may need a change after all that the client has sent so far, best first. */
    @JsonRequest("coedpilot/locations")
    CompletableFuture<LocationsResult> locations(@Nullable LocationsParams params);

    /** New text for a range of whole lines, best first. */
    @JsonRequest("coedpilot/options")
    CompletableFuture<OptionsResult> options(OptionsParams params);

    /** Stops suggesting a location, until its lines change. */
    @JsonRequest("coedpilot/dismiss")
    default CompletableFuture<Void> dismiss(DismissParams params) {
        throw new UnsupportedOperationException();
    }
}
