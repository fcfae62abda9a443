package dev.coedpilot.server.lsp;

import com.google.gson.JsonObject;
import dev.coedpilot.server.backend.LocalSetup;
import dev.coedpilot.server.settings.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.eclipse.lsp4j.ConfigurationItem;
import org.eclipse.lsp4j.ConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesRegistrationOptions;
import org.eclipse.lsp4j.FileSystemWatcher;
import org.eclipse.lsp4j.Registration;
import org.eclipse.lsp4j.RegistrationParams;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.LanguageClient;
import org.jspecify.annotations.Nullable;

/** Follows the client's folders, files and settings. */
record Workspace(
        LanguageClient client,
        ClientFacts facts,
        Roots roots,
        Configuration configuration,
        Analysis analysis,
        Flags flags) {
    private static final String SECTION = "coedpilot";
    private static final Duration WAIT_FOR_SETTINGS = Duration.ofSeconds(10);

    void start() {
        List<Registration> wanted = new ArrayList<>();
        if (facts.watchesFiles() && !roots.folders().isEmpty()) {
            wanted.add(new Registration(
                    "files",
                    "workspace/didChangeWatchedFiles",
                    new DidChangeWatchedFilesRegistrationOptions(
                            List.of(new FileSystemWatcher(Either.forLeft("**/*"))))));
        }
        if (facts.registersConfiguration()) {
            wanted.add(new Registration("settings", "workspace/didChangeConfiguration", Map.of("section", SECTION)));
        }
        if (!wanted.isEmpty()) {
            Replies.ignore(client.registerCapability(new RegistrationParams(wanted)));
        }
        // The settings may exclude files, so nothing is read before they have come.
        CompletableFuture<Void> answered = askForSettings()
                .exceptionally(refused -> null)
                .completeOnTimeout(null, WAIT_FOR_SETTINGS.toSeconds(), TimeUnit.SECONDS);
        analysis.tell(project -> answered.join());
        warmUp();
    }

    /** Clients send their settings along, or only word that they have changed. */
    void settingsChanged(@Nullable Object settings) {
        if (settings instanceof JsonObject json && json.has(SECTION)) {
            apply(json);
        } else if (facts.hasConfiguration()) {
            Replies.ignore(askForSettings());
        } else {
            apply(settings);
        }
    }

    void foldersChanged(List<String> added, List<String> removed) {

        roots.change(added, removed);
        flags.followAll();
        warmUp();
        analysis.startRoundAfterPause();
    }

    void filesChanged(Stream<String> uris) {
        List<String> changed = uris.filter(Objects::nonNull).toList();
        analysis.recheckIf(project -> {
            flags.followAll();
            return project.tracker().mayFlag()
                    && changed.stream().map(Roots::pathOf).anyMatch(project.folders()::admits);
        });
    }

    private CompletableFuture<Void> askForSettings() {
        if (!facts.hasConfiguration()) {
            return CompletableFuture.completedFuture(null);
        }
        ConfigurationItem item = new ConfigurationItem();
        item.setSection(SECTION);
        return client.configuration(new ConfigurationParams(List.of(item)))
                .thenAccept(answers -> apply(answers == null || answers.isEmpty() ? null : answers.get(0)));
    }

    private void apply(@Nullable Object json) {
        Settings before = configuration.now();
        if (configuration.update(json)) {
            Settings now = configuration.now();
            if (now.editor().enabled() != before.editor().enabled()
                    || !LocalSetup.of(now).equals(LocalSetup.of(before))
                    || !now.compute().service().equals(before.compute().service())) {
                warmUp();
            }
            flags.followAll();
            analysis.startRoundAfterPause();
        }
    }

    private void warmUp() {
        analysis.warmUp(roots.folders(), () -> new IndexingProgress(client, facts));
    }
}
