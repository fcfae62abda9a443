package dev.coedpilot.server.session;

import dev.coedpilot.engine.text.Splice;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.SourceFilter;
import dev.coedpilot.server.session.analysis.Analysis;
import dev.coedpilot.server.session.documents.Document;
import dev.coedpilot.server.session.documents.Documents;
import dev.coedpilot.server.session.documents.ReloadDetector;
import dev.coedpilot.server.session.flags.Flags;
import dev.coedpilot.server.session.project.Project;
import dev.coedpilot.server.session.status.StatusReporter;
import dev.coedpilot.server.settings.LiveSettings;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Passes the client's texts on to the documents, the project and the flags. For the thread that reads messages. */
public final class DocumentSync {
    private final Documents documents;
    private final Analysis analysis;
    private final Flags flags;
    private final StatusReporter status;
    private final LiveSettings settings;
    private final Clock clock;
    private final ReloadDetector reloads;

    /** What the client says of the changes that it sends now. Empty if it leaves that to be guessed. */
    private Optional<Project.Arrival> declared = Optional.empty();

    DocumentSync(
            Documents documents,
            Analysis analysis,
            Flags flags,
            StatusReporter status,
            LiveSettings settings,
            Clock clock) {
        this.documents = documents;
        this.analysis = analysis;
        this.flags = flags;
        this.status = status;
        this.settings = settings;
        this.clock = clock;
        reloads = new ReloadDetector(documents);
    }

    /** Who makes the changes that a client sends. */
    public enum Origin {
        USER,
        REFACTORING,
        CLEAN_UP,
        RELOAD
    }

    public void opened(String uri, int version, String content) {
        Document document = documents.open(uri, version, content);
        reloads.note(document);
        pass(document, Project.Arrival.OPENED);
    }

    /** @param changes each to the text that the one before it leaves */
    public void changed(String uri, @Nullable Integer version, List<Splice> changes) {
        Optional<Document> before = documents.openAs(uri);
        Integer known = before.map(Document::version).orElse(null);
        if (known != null && version != null && version < known) {
            status.warn("CoEdPilot ignored a change to " + uri + " that was older than its text");
        } else {
            documents.change(uri, version, changes).ifPresent(after -> pass(after, arrival(before, after)));
        }
    }

    /** @param origin that of the changes which follow; empty to have it guessed */
    public void declare(Optional<Origin> origin) {
        declared = origin.map(known -> switch (known) {
            case USER, REFACTORING -> Project.Arrival.TYPED;
            case CLEAN_UP -> Project.Arrival.CLEANED_UP;
            case RELOAD -> Project.Arrival.OPENED;
        });
        analysis.tell(project -> project.tracker().declare(origin.equals(Optional.of(Origin.REFACTORING))));
    }

    /** What is typed while the server is off is no edit. */
    private Project.Arrival arrival(Optional<Document> before, Document after) {
        if (before.isEmpty() || !settings.now().editor().enabled()) {
            return Project.Arrival.OPENED;
        }
        return declared.orElseGet(
                () -> reloads.isReload(before.get(), after) ? Project.Arrival.RELOADED : Project.Arrival.TYPED);
    }

    public void saved(String uri) {
        documents.openAs(uri).ifPresent(reloads::note);
        String path = documents.pathOf(uri);
        Instant time = clock.instant();
        // Tools that run on save may have changed other files.
        analysis.recheckIf(project -> {
            project.tracker().saved(path, time);
            return true;
        });
    }

    public void closed(String uri) {
        reloads.closed(uri);
        String path = documents.close(uri);
        documents.findOpen(path).ifPresentOrElse(other -> pass(other, Project.Arrival.OPENED), () -> {
            analysis.tell(project -> project.closed(path));
            moveOn(path);
        });
    }

    /** An edit to a text that the server does not have could damage the file, so it gets none. */
    public void lose(String uri, String cause) {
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
