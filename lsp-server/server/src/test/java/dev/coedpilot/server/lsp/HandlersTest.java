package dev.coedpilot.server.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.protocol.CoedpilotServer;
import dev.coedpilot.server.lsp.convert.ClientSupport;
import dev.coedpilot.server.settings.Settings;
import dev.coedpilot.syntax.Languages;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.jsonrpc.json.JsonRpcMethod;
import org.eclipse.lsp4j.jsonrpc.services.ServiceEndpoints;
import org.eclipse.lsp4j.services.LanguageServer;
import org.junit.jupiter.api.Test;

class HandlersTest {
    @Test
    void everyMessageThatTheProtocolAddsHasAHandlerWithItsTypes() {
        Map<String, JsonRpcMethod> added = new HashMap<>(ServiceEndpoints.getSupportedMethods(CoedpilotServer.class));
        added.keySet()
                .removeAll(ServiceEndpoints.getSupportedMethods(LanguageServer.class)
                        .keySet());
        added.keySet().removeAll(Set.of("textDocument/didFocus", "textDocument/didShowInlineEdit")); // Ignored.
        Handlers handlers = Handlers.of(
                null,
                new ClientSupport(new InitializeParams()),
                Settings.defaults(),
                null,
                Languages.sources(),
                Clock.systemUTC());
        handlers.session().close();

        Map<String, JsonRpcMethod> handled = handlers.methods();

        assertThat(added).isNotEmpty().allSatisfy((name, method) -> {
            assertThat(handled).containsKey(name);
            assertThat(handled.get(name).getParameterTypes()).isEqualTo(method.getParameterTypes());
            assertThat(handled.get(name).getReturnType()).isEqualTo(method.getReturnType());
        });
    }
}
