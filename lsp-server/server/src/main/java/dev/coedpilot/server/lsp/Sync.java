package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.SourceFilter;
import dev.coedpilot.protocol.OriginParams;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.jspecify.annotations.Nullable;

/** Passes the client's texts on to the documents, the project and the flags. For the thread that reads messages. */
final class Sync {
    private final Documents documents;
    private final Analysis analysis;
    private final Flags flags;
    private final StatusReporter status;
    private final Configuration configuration;
    private final Clock clock;
    private final Reloads reloads = new Reloads();

    /** What the client says of the changes that it sends now. Empty if it leaves that to be guessed. */
    private Optional<Project.Arrival> declared = Optional.empty();

    Sync(
            Documents documents,
            Analysis analysis,
            Flags flags,
            StatusReporter status,
            Configuration configuration,
            Clock clock) {
        this.documents = documents;
        this.analysis = analysis;
        this.flags = flags;
        this.status = status;
        this.configuration = configuration;
        this.clock = clock;
    }

    void opened(TextDocumentItem item) {
        if (item.getText() == null) {
            lose(item.getUri(), "a message was malformed");
        } else {
            Document document = documents.open(item.getUri(), item.getVersion(), item.getText());
            reloads.note(document);
            pass(document, Project.Arrival.OPENED);
        }
    }

    void changed(VersionedTextDocumentIdentifier id, @Nullable List<TextDocumentContentChangeEvent> changes) {
        Optional<Document> before = documents.openAs(id.getUri());
        Integer known = before.map(Document::version).orElse(null);
        if (changes == null || !changes.stream().allMatch(Sync::isComplete)) {
            before.ifPresent(document -> lose(document.uri(), "a message was malformed"));
        } else if (known != null && id.getVersion() != null && id.getVersion() < known) {
            status.warn("CoEdPilot ignored a change to " + id.getUri() + " that was older than its text");
        } else {
            documents
                    .change(id.getUri(), id.getVersion(), changes)
                    .ifPresent(after -> pass(after, arrival(before, after)));
        }
    }

    void declare(@Nullable OriginParams origin) {
        String kind = String.valueOf(origin == null ? null : origin.kind());
        switch (kind) {
            case "user", "refactoring" -> declared = Optional.of(Project.Arrival.TYPED);
            case "cleanUp" -> declared = Optional.of(Project.Arrival.CLEANED_UP);
            case "reload" -> declared = Optional.of(Project.Arrival.OPENED);
            default -> {
                status.warn("CoEdPilot guesses who makes the changes, as it does not know the origin " + kind);
                declared = Optional.empty();
            }
        }
        analysis.tell(project -> project.tracker().declare(kind.equals("refactoring")));
    }

    private static boolean isComplete(@Nullable TextDocumentContentChangeEvent change) {
        return change != null
                && change.getText() != null
                && (change.getRange() == null || Positions.isComplete(change.getRange()));
    }

    /** What is typed while the server is off is no edit. */
    private Project.Arrival arrival(Optional<Document> before, Document after) {
        if (before.isEmpty() || !configuration.now().editor().enabled()) {
            return Project.Arrival.OPENED;
        }
        return declared.orElseGet(
                () -> reloads.isReload(before.get(), after) ? Project.Arrival.RELOADED : Project.Arrival.TYPED);
    }

    void saved(String uri) {
        documents.openAs(uri).ifPresent(reloads::note);
        String path = documents.pathOf(uri);
        Instant time = clock.instant();
        // Tools that run on save may have changed other files.
        analysis.recheckIf(project -> {
            project.tracker().saved(path, time);
            return true;
        });
    }

    void closed(String uri) {
        reloads.closed(uri);
        String path = documents.close(uri);
        documents.findOpen(path).ifPresentOrElse(other -> pass(other, Project.Arrival.OPENED), () -> {
            analysis.tell(project -> project.closed(path));
            moveOn(path);
        });
    }

    /** An edit to a text that the server does not have could damage the file, so it gets none. */
    void lose(String uri, String cause) {
        String path = documents.pathOf(uri);
        documents.lose(uri);
        status.warn("CoEdPilot skips " + uri + " until it is opened again: " + cause);
        Instant time = clock.instant();
        analysis.tell(project -> project.changed(path, Optional.empty(), Project.Arrival.OPENED, time));
        moveOn(path);
    }

    private void pass(Document document, Project.Arrival arrival) {
        if (document.isTooLarge()) {
            status.warn("CoEdPilot skips " + document.uri() + ": it is over " + (SourceFilter.MAX_FILE_BYTES >> 20)
                    + " MB");
        }
        String path = document.path();
        Optional<Text> text = Optional.of(document.text()).filter(own -> !document.isTooLarge());
        Instant time = clock.instant();
        Consumer<Project> change = project -> project.changed(path, text, arrival, time);
        if (arrival == Project.Arrival.TYPED) {
            analysis.tellTyped(path, change);
        } else {
            analysis.tell(change);
        }
        moveOn(path);
    }

    private void moveOn(String path) {
        analysis.startRoundAfterPause();
        flags.follow(path);
    }
}
