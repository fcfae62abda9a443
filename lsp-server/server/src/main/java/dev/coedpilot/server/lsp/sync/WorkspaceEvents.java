package dev.coedpilot.server.lsp.sync;

import com.google.gson.JsonObject;
import dev.coedpilot.server.lsp.convert.ClientSupport;
import dev.coedpilot.server.lsp.convert.Replies;
import dev.coedpilot.server.session.Workspace;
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
import org.eclipse.lsp4j.CreateFilesParams;
import org.eclipse.lsp4j.DeleteFilesParams;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesRegistrationOptions;
import org.eclipse.lsp4j.DidChangeWorkspaceFoldersParams;
import org.eclipse.lsp4j.FileCreate;
import org.eclipse.lsp4j.FileDelete;
import org.eclipse.lsp4j.FileEvent;
import org.eclipse.lsp4j.FileRename;
import org.eclipse.lsp4j.FileSystemWatcher;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.Registration;
import org.eclipse.lsp4j.RegistrationParams;
import org.eclipse.lsp4j.RenameFilesParams;
import org.eclipse.lsp4j.WorkspaceFoldersChangeEvent;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.eclipse.lsp4j.services.LanguageClient;
import org.jspecify.annotations.Nullable;

/** The messages about the client's folders, files and settings. */
public record WorkspaceEvents(Workspace workspace, LanguageClient client, ClientSupport support) {
    private static final String SECTION = "coedpilot";
    private static final Duration WAIT_FOR_SETTINGS = Duration.ofSeconds(10);

    @JsonNotification("initialized")
    public void initialized(@Nullable InitializedParams params) {
        List<Registration> wanted = new ArrayList<>();
        if (support.watchesFiles() && workspace.hasFolders()) {
            wanted.add(new Registration(
                    "files",
                    "workspace/didChangeWatchedFiles",
                    new DidChangeWatchedFilesRegistrationOptions(
                            List.of(new FileSystemWatcher(Either.forLeft("**/*"))))));
        }
        if (support.registersConfiguration()) {
            wanted.add(new Registration("settings", "workspace/didChangeConfiguration", Map.of("section", SECTION)));
        }
        if (!wanted.isEmpty()) {
            Replies.ignore(client.registerCapability(new RegistrationParams(wanted)));
        }
        workspace.start(askForSettings()
                .exceptionally(refused -> null)
                .completeOnTimeout(null, WAIT_FOR_SETTINGS.toSeconds(), TimeUnit.SECONDS));
    }

    /** Clients send their settings along, or only word that they have changed. */
    @JsonNotification("workspace/didChangeConfiguration")
    public void didChangeConfiguration(DidChangeConfigurationParams params) {
        Object settings = params.getSettings();
        if (support.hasConfiguration() && !(settings instanceof JsonObject json && json.has(SECTION))) {
            Replies.ignore(askForSettings());
        } else {
            workspace.configure(settings);
        }
    }

    @JsonNotification("workspace/didChangeWorkspaceFolders")
    public void didChangeWorkspaceFolders(DidChangeWorkspaceFoldersParams params) {
        WorkspaceFoldersChangeEvent event = params.getEvent();
        workspace.foldersChanged(ClientSupport.uris(event.getAdded()), ClientSupport.uris(event.getRemoved()));
    }

    @JsonNotification("workspace/didChangeWatchedFiles")
    public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {
        filesChanged(params.getChanges().stream().map(FileEvent::getUri));
    }

    @JsonNotification("workspace/didCreateFiles")
    public void didCreateFiles(CreateFilesParams params) {
        filesChanged(params.getFiles().stream().map(FileCreate::getUri));
    }

    @JsonNotification("workspace/didRenameFiles")
    public void didRenameFiles(RenameFilesParams params) {
        params.getFiles().stream()
                .filter(file -> file.getOldUri() != null && file.getNewUri() != null)
                .forEach(file -> workspace.moved(file.getOldUri(), file.getNewUri()));
        filesChanged(params.getFiles().stream().map(FileRename::getNewUri));
    }

    @JsonNotification("workspace/didDeleteFiles")
    public void didDeleteFiles(DeleteFilesParams params) {
        params.getFiles().stream()
                .map(FileDelete::getUri)
                .filter(Objects::nonNull)
                .forEach(workspace::deleted);
        filesChanged(params.getFiles().stream().map(FileDelete::getUri));
    }

    private void filesChanged(Stream<String> uris) {
        workspace.filesChanged(uris.filter(Objects::nonNull).toList());
    }

    private CompletableFuture<Void> askForSettings() {
        if (!support.hasConfiguration()) {
            return CompletableFuture.completedFuture(null);
        }
        ConfigurationItem item = new ConfigurationItem();
        item.setSection(SECTION);
        return client.configuration(new ConfigurationParams(List.of(item)))
                .thenAccept(
                        answers -> workspace.configure(answers == null || answers.isEmpty() ? null : answers.get(0)));
    }
}
