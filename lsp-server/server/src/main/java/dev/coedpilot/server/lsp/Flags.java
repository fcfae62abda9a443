package dev.coedpilot.server.lsp;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.services.LanguageClient;

/** The current flags, and the diagnostics that show them. Rounds set them; keystrokes move or hide them at once. */
final class Flags {
    private final LanguageClient client;
    private final Documents documents;
    private final Map<String, Flag> byId = new LinkedHashMap<>();
    private final Map<String, PublishDiagnosticsParams> shownByPath = new HashMap<>();

    Flags(LanguageClient client, Documents documents) {
        this.client = client;
        this.documents = documents;
    }

    synchronized void put(Flag flag) {
        byId.values()
                .removeIf(old -> old.path().equals(flag.path())
                        && old.rangeIn(flag.text())
                                .filter(flag.suggestion().place().range()::collidesWith)
                                .isPresent());
        byId.put(flag.id(), flag);
        publish(flag.path());
    }

    synchronized void remove(String id) {
        Optional.ofNullable(byId.remove(id)).ifPresent(flag -> publish(flag.path()));
    }

    synchronized void retain(Set<String> ids) {
        byId.keySet().retainAll(ids);
        List.copyOf(shownByPath.keySet()).forEach(this::publish);
    }

    synchronized List<Flag> in(String path) {
        return byId.values().stream().filter(flag -> flag.path().equals(path)).toList();
    }

    /** Sends a file's diagnostics, unless the client has them already. */
    synchronized void publish(String path) {
        List<Flag> flags = in(path);
        Optional<Document> document = flags.isEmpty() ? Optional.empty() : documents.find(path);
        List<Diagnostic> diagnostics = document.stream()
                .flatMap(now ->
                        flags.stream().flatMap(flag -> flag.rangeIn(now.text()).map(flag::diagnosticAt).stream()))
                .sorted(Comparator.comparingInt(
                        diagnostic -> diagnostic.getRange().getStart().getLine()))
                .toList();
        PublishDiagnosticsParams shown = shownByPath.remove(path);

        Optional<PublishDiagnosticsParams> next = document.filter(now -> !diagnostics.isEmpty())
                .map(now -> new PublishDiagnosticsParams(now.uri(), diagnostics, now.version()));
        if (shown != null
                && next.filter(params -> params.getUri().equals(shown.getUri())).isEmpty()) {
            client.publishDiagnostics(new PublishDiagnosticsParams(shown.getUri(), List.of()));
        }
        next.filter(params -> !params.equals(shown)).ifPresent(client::publishDiagnostics);
        next.ifPresent(params -> shownByPath.put(path, params));
    }
}
