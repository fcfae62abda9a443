package dev.coedpilot.server.lsp;

import dev.coedpilot.protocol.CoedpilotClient;
import dev.coedpilot.server.backend.Backend;
import dev.coedpilot.server.backend.LocalSetup;
import dev.coedpilot.server.review.Llm;
import dev.coedpilot.server.settings.Settings;
import java.time.Clock;
import java.util.function.Function;

/** What serves a client once it has introduced itself. */
record Parts(
        Documents documents,
        Sync sync,
        Workspace workspace,
        Analysis analysis,
        Flags flags,
        Diagnostics diagnostics,
        CodeActions actions,
        Hovers hovers,
        Fixes fixes,
        InlineEdits inlineEdits,
        Requests requests,
        Standing standing,
        Revisions revisions,
        Comments comments,
        Refinements refinements,
        Commands commands,
        Tracing tracing) {
    static Parts assemble(
            CoedpilotClient client,
            ClientFacts facts,
            Settings flagged,
            Function<LocalSetup, Backend> loader,
            Clock clock) {
        StatusReporter status = new StatusReporter(client);
        Configuration configuration = new Configuration(flagged, facts.params().getInitializationOptions(), status);
        Roots roots = new Roots(facts.folderUris());
        Documents documents = new Documents(roots, facts.columns());
        Diagnostics diagnostics = new Diagnostics(client, facts, configuration);
        Flags flags = new Flags(documents, diagnostics);
        Folders folders = new Folders(roots, configuration, status);
        Llm llm = new Llm(() -> configuration.now().llm(), clock, cause -> status.warn("CoEdPilot: " + cause));
        Tracing tracing = new Tracing(client, facts.params().getTrace());
        Engine engine = new Engine(loader, folders::settings, llm, status, clock, tracing.stopwatch());
        Listing listing = new Listing();
        Project project = new Project(folders, clock, tracing.stopwatch(), llm::learn, () -> {
            flags.clear();
            listing.clear();
        });
        Analysis analysis = new Analysis(project, engine, flags, status, configuration, tracing);
        Edits edits = new Edits(analysis, facts);
        Fixes fixes = new Fixes(documents, flags, listing, edits, configuration);
        Standing standing = new Standing(documents, flags, listing);
        Requests requests = new Requests(documents, analysis, flags, listing);
        Revisions revisions = new Revisions(analysis, llm);
        Comments comments = new Comments(documents, roots, flags, analysis, revisions);
        Refinements refinements = new Refinements(documents, edits, revisions);
        return new Parts(
                documents,
                new Sync(documents, analysis, flags, status, configuration, clock),
                new Workspace(client, facts, roots, configuration, analysis, flags),
                analysis,
                flags,
                diagnostics,
                new CodeActions(documents, flags, diagnostics, edits, fixes),
                new Hovers(documents, flags, facts),
                fixes,
                new InlineEdits(documents, edits, configuration),
                requests,
                standing,
                revisions,
                comments,
                refinements,
                new Commands(requests, standing, fixes, comments, refinements, analysis, client),
                tracing);
    }
}
