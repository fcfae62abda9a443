package dev.coedpilot.server.lsp;

import dev.coedpilot.protocol.CoedpilotClient;
import dev.coedpilot.server.settings.Settings;

/** What serves a client once it has introduced itself. */
record Parts(Documents documents, Analysis analysis, Flags flags, QuickFixes quickFixes, Requests requests) {
    static Parts assemble(CoedpilotClient client, ClientFacts facts, Settings settings) {
        Roots roots = new Roots(facts.folderUris());
        Documents documents = new Documents(roots);
        Flags flags = new Flags(client, documents);
        Analysis analysis = new Analysis(new Project(roots), flags, new StatusReporter(client), settings);
        return new Parts(
                documents,
                analysis,
                flags,
                new QuickFixes(documents, flags, analysis, facts),
                new Requests(documents, analysis, flags));
    }
}
