package dev.coedpilot.server.lsp.features;

import dev.coedpilot.engine.workspace.Scope;
import dev.coedpilot.protocol.DismissParams;
import dev.coedpilot.protocol.EditLocation;
import dev.coedpilot.protocol.FixPreview;
import dev.coedpilot.protocol.LocationsParams;
import dev.coedpilot.protocol.LocationsResult;
import dev.coedpilot.protocol.NoParams;
import dev.coedpilot.protocol.StandingLocation;
import dev.coedpilot.protocol.StandingResult;
import dev.coedpilot.server.lsp.convert.Errors;
import dev.coedpilot.server.lsp.convert.Positions;
import dev.coedpilot.server.session.Locations;
import dev.coedpilot.server.session.analysis.Futures;
import dev.coedpilot.server.session.documents.Documents;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.jspecify.annotations.Nullable;

/** The requests about the places that may need a change. */
public record LocationRequests(Documents documents, Locations locations) {
    private static final int DEFAULT_LIMIT = 20;

    @JsonRequest("coedpilot/locations")
    public CompletableFuture<LocationsResult> list(@Nullable LocationsParams given) {
        LocationsParams params = Objects.requireNonNullElse(given, new LocationsParams(null, null, null));
        int limit = Objects.requireNonNullElse(params.limit(), DEFAULT_LIMIT);
        if (limit < 1) {
            throw Errors.invalidParams("limit must be 1 or more, not " + limit);
        }
        Optional<String> description = Optional.ofNullable(params.description()).map(PriorEditRequests::description);
        return Futures.then(
                locations.rank(limit, description, scope(params.uris())),
                ranked -> new LocationsResult(
                        ranked.entries().stream().map(LocationRequests::convert).toList(), ranked.isCut()));
    }

    @JsonRequest("coedpilot/standing")
    public CompletableFuture<StandingResult> current(@Nullable NoParams params) {
        Locations.Listing<Locations.Current> current = locations.current();
        return CompletableFuture.completedFuture(new StandingResult(
                current.entries().stream()
                        .map(each -> new StandingLocation(
                                convert(each.located()),
                                each.fixes().stream()
                                        .map(fix -> new FixPreview(fix.title(), fix.diff()))
                                        .toList(),
                                each.goesWith(),
                                each.isComment()))
                        .toList(),
                current.isCut()));
    }

    @JsonRequest("coedpilot/predict")
    public CompletableFuture<Void> predict(@Nullable NoParams params) {
        return locations.predict();
    }

    @JsonRequest("coedpilot/dismiss")
    public CompletableFuture<Void> dismiss(@Nullable DismissParams params) {
        if (params == null || params.id() == null) {
            throw Errors.invalidParams("id is required");
        }
        locations.dismiss(params.id());
        return CompletableFuture.completedFuture(null);
    }

    private Scope scope(@Nullable List<String> uris) {
        return uris == null
                ? Scope.PROJECT
                : Scope.only(uris.stream()
                        .filter(Objects::nonNull)
                        .map(documents::pathOf)
                        .toList());
    }

    private static EditLocation convert(Locations.Located located) {
        return new EditLocation(
                located.location().id(),
                located.uri(),
                located.version(),
                Positions.rangeOf(located.place().range()),
                located.place().kind().label(),
                located.location().confidence(),
                located.flagged(),
                located.location().reason(),
                Diagnostics.certainty(located.location().isKnown()),
                located.location().changeId().orElse(null));
    }
}
