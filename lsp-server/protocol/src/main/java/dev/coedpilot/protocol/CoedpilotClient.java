package dev.coedpilot.protocol;

import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.eclipse.lsp4j.services.LanguageClient;

/** What the server tells a client. */
public interface CoedpilotClient extends LanguageClient {
    @JsonNotification("coedpilot/status")
    void status(Status status);
}
