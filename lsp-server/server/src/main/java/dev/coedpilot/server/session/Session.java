package dev.coedpilot.server.session;

import dev.coedpilot.engine.predict.Stopwatch;
import dev.coedpilot.engine.syntax.Sources;
import dev.coedpilot.server.backend.Backend;
import dev.coedpilot.server.backend.LocalSetup;
import dev.coedpilot.server.review.Llm;
import dev.coedpilot.server.session.analysis.Analysis;
import dev.coedpilot.server.session.analysis.ModelSupervisor;
import dev.coedpilot.server.session.documents.Columns;
import dev.coedpilot.server.session.documents.Documents;
import dev.coedpilot.server.session.documents.Roots;
import dev.coedpilot.server.session.flags.FlagListener;
import dev.coedpilot.server.session.flags.Flags;
import dev.coedpilot.server.session.flags.ListedLocations;
import dev.coedpilot.server.session.guesses.Fading;
import dev.coedpilot.server.session.guesses.Guesses;
import dev.coedpilot.server.session.known.KnownChanges;
import dev.coedpilot.server.session.project.Folders;
import dev.coedpilot.server.session.project.Project;
import dev.coedpilot.server.session.status.StatusReporter;
import dev.coedpilot.server.settings.LiveSettings;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One user's live workspace. Its parts are called on the thread that reads the client's messages, and none of them
 * waits for the model: what needs it returns a future.
 */
public final class Session implements AutoCloseable {
    private final Documents documents;
    private final Analysis analysis;
    private final ReviewWorker reviewWorker;
    private final DocumentSync sync;
    private final Workspace workspace;
    private final PriorEdits priorEdits;
    private final Locations locations;
    private final QuickFixes quickFixes;
    private final FixProvider fixProvider;
    private final ReviewComments comments;
    private final Changes changes;

    /** @param columns what the client's columns count */
    public Session(
            List<String> folderUris,
            Columns columns,
            LiveSettings settings,
            StatusReporter status,
            FlagListener listener,
            Function<LocalSetup, Backend> loader,
            Sources sources,
            Clock clock) {
        Roots roots = new Roots(folderUris);
        documents = new Documents(roots, columns);
        Flags flags = new Flags(documents, listener);
        ListedLocations listed = new ListedLocations();

        Stopwatch stopwatch = new Stopwatch();
        Folders folders = new Folders(roots, settings, status);
        Llm llm = new Llm(() -> settings.now().llm(), clock, cause -> status.warn("CoEdPilot: " + cause));
        Fading fading = new Fading(clock);
        Project project = new Project(folders, sources, clock, stopwatch, llm::learn, () -> {
            flags.clear();
            listed.clear();
            fading.clear();
        });
        ModelSupervisor model = new ModelSupervisor(loader, folders::settings, llm, status, clock, stopwatch);
        KnownChanges known = new KnownChanges(project, sources, status, stopwatch);
        Guesses guesses = new Guesses(project, flags, listed, fading);
        analysis = new Analysis(project, known, guesses, model, flags, status, settings, stopwatch);
        reviewWorker = new ReviewWorker(analysis, llm, roots);
        EncodingGuard guard = new EncodingGuard(documents, roots, () -> editedFiles(project, flags), status);
        FixOffers offers = new FixOffers(analysis, guard, fading);

        sync = new DocumentSync(documents, analysis, flags, status, settings, clock);
        workspace = new Workspace(roots, settings, analysis, flags);
        priorEdits = new PriorEdits(documents, analysis, flags, listed, fading);
        locations = new Locations(documents, analysis, known, guesses, fading, flags, listed, guard);
        changes = new Changes(documents, analysis, known, guesses, flags, offers);
        quickFixes = new QuickFixes(documents, flags, offers);
        fixProvider = new FixProvider(documents, analysis, known, guesses, flags, listed, offers);
        comments = new ReviewComments(documents, roots, flags, analysis, reviewWorker, offers);
    }

    private static Set<String> editedFiles(Project project, Flags flags) {
        return Stream.concat(
                        flags.changes().stream().map(change -> change.origin().path()), project.editedFiles().stream())
                .collect(Collectors.toSet());
    }

    /** For looking a document up. Changes go through {@link #sync}. */
    public Documents documents() {
        return documents;
    }

    public DocumentSync sync() {
        return sync;
    }

    public Workspace workspace() {
        return workspace;
    }

    public PriorEdits priorEdits() {
        return priorEdits;
    }

    public Locations locations() {
        return locations;
    }

    public Changes changes() {
        return changes;
    }

    public QuickFixes quickFixes() {
        return quickFixes;
    }

    public FixProvider fixProvider() {
        return fixProvider;
    }

    public ReviewComments comments() {
        return comments;
    }

    @Override
    public void close() {
        reviewWorker.close();
        analysis.close();
    }
}
