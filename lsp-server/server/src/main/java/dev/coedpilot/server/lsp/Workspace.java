package dev.coedpilot.server.lsp;

import com.google.gson.JsonObject;
import dev.coedpilot.server.settings.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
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
        warmUp(roots.folders());
        askForSettings();
    }

    /** Clients send their settings along, or only word that they have changed. */
    void settingsChanged(@Nullable Object settings) {
        if (settings instanceof JsonObject json && json.has(SECTION)) {
            apply(json);
        } else if (facts.hasConfiguration()) {
            askForSettings();
        } else {
            apply(settings);
        }
    }

    void foldersChanged(List<String> added, List<String> removed) {
        Set<Path> before = roots.folders();
        roots.change(added, removed);
        flags.followAll();
        warmUp(roots.folders().stream().filter(root -> !before.contains(root)).toList());
        analysis.startRoundAfterPause();
    }

    void filesChanged(Stream<String> uris) {
        List<String> changed = uris.filter(Objects::nonNull).toList();
        analysis.recheckIf(project -> {
            if (!project.coordinator().mayFlag()) {
                return false;
            }
            flags.followAll();
            return changed.stream().map(Roots::pathOf).anyMatch(project.folders()::admits);
        });
    }

    private void askForSettings() {
        if (facts.hasConfiguration()) {
            ConfigurationItem item = new ConfigurationItem();
            item.setSection(SECTION);
            Replies.ignore(client.configuration(new ConfigurationParams(List.of(item)))
                    .thenAccept(answers -> apply(answers == null || answers.isEmpty() ? null : answers.get(0))));
        }
    }

    private void apply(@Nullable Object json) {
        Settings before = configuration.now();
        if (configuration.update(json)) {
            Settings now = configuration.now();
            if (now.editor().enabled() != before.editor().enabled()
                    || !now.model().equals(before.model())) {
                warmUp(List.of());
            }
            flags.followAll();
            analysis.startRoundAfterPause();
        }
    }

    private void warmUp(Collection<Path> added) {
        analysis.warmUp(added, () -> new IndexingProgress(client, facts));
    }
}
