package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.coordinate.Predictor;
import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.generate.OptionGenerator;
import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.protocol.DismissParams;
import dev.coedpilot.protocol.EditLocation;
import dev.coedpilot.protocol.EditOption;
import dev.coedpilot.protocol.LocationsParams;
import dev.coedpilot.protocol.LocationsResult;
import dev.coedpilot.protocol.OptionsParams;
import dev.coedpilot.protocol.OptionsResult;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.jspecify.annotations.Nullable;

/** Answers the {@code coedpilot/*} requests. */
final class Requests {
    private static final int DEFAULT_LIMIT = 20;

    private final Documents documents;
    private final Analysis analysis;

    private final Flags flags;

    Requests(Documents documents, Analysis analysis, Flags flags) {
        this.flags = flags;
        this.documents = documents;
        this.analysis = analysis;
    }

    CompletableFuture<LocationsResult> locations(@Nullable LocationsParams given) {
        LocationsParams params = Objects.requireNonNullElse(given, new LocationsParams(null, null, null));
        int limit = Objects.requireNonNullElse(params.limit(), DEFAULT_LIMIT);
        if (limit < 1) {
            throw Errors.invalidParams("limit must be 1 or more, not " + limit);
        }
        Predicate<String> scope = scope(params.uris());
        Map<String, Document> open = documents.openNow();
        return analysis.request((project, predictor, cancellation) -> {
            Moment moment = project.moment(Objects.requireNonNullElse(params.description(), ""), cancellation);
            return new LocationsResult(predictor
                    .locations(moment, scope, cancellation)
                    .limit(limit)
                    .map(location -> convert(
                            project.idOf(location.place(), moment),
                            location,
                            open.get(location.place().path())))
                    .toList());
        });
    }

    CompletableFuture<OptionsResult> options(@Nullable OptionsParams params) {
        if (params == null || params.uri() == null || params.range() == null) {
            throw Errors.invalidParams("uri and range are required");
        }
        int count = Objects.requireNonNullElse(params.count(), Predictor.DEFAULT_OPTIONS);
        if (count < 1 || count > OptionGenerator.MAX_OPTIONS) {
            throw Errors.invalidParams("count must be from 1 to " + OptionGenerator.MAX_OPTIONS + ", not " + count);
        }
        Document document = documents
                .findByUri(params.uri())
                .orElseThrow(
                        () -> Errors.invalidParams("neither open nor a text file of the workspace: " + params.uri()));
        Place place = new Place(document.path(), Positions.wholeLines(params.range(), document.raw()));
        return analysis.request((project, predictor, cancellation) -> {
            Moment moment = project.moment("", cancellation);
            Text seen = moment.snapshot()
                    .find(place.path())
                    .orElseThrow(
                            () -> Errors.invalidParams("ignored, generated, too large or secret: " + params.uri()));
            requireUnchanged(document, seen);
            List<Option> options = predictor.options(moment, place, count, () -> {
                documents.findOpen(place.path()).ifPresent(now -> requireUnchanged(document, now.text()));
                return cancellation.isCancelled();
            });
            project.offered(place, seen, options);
            return new OptionsResult(options.stream()
                    .filter(document::canTake)
                    .map(option -> new EditOption(
                            document.raw().replacement(place.range(), option.lines()), option.confidence()))
                    .toList());
        });
    }

    /** An id that is no longer known is no error, as its location may have gone while the user was deciding. */
    CompletableFuture<Void> dismiss(@Nullable DismissParams params) {
        if (params == null || params.id() == null) {
            throw Errors.invalidParams("id is required");
        }
        flags.remove(params.id());
        analysis.tell(project -> {
            project.dismiss(params.id());
            // A round that was running may have put it back.
            flags.remove(params.id());
        });
        analysis.startRoundAfterPause();
        return CompletableFuture.completedFuture(null);
    }

    private static void requireUnchanged(Document document, Text now) {
        if (!now.equals(document.text())) {
            throw Errors.of(
                    ResponseErrorCode.ContentModified, "the file has changed since the request: " + document.uri());
        }
    }

    private Predicate<String> scope(@Nullable List<String> uris) {
        if (uris == null) {
            return path -> true;
        }
        return uris.stream().filter(Objects::nonNull).map(documents::pathOf).collect(Collectors.toSet())::contains;
    }

    private EditLocation convert(String id, Location location, @Nullable Document open) {
        Place place = location.place();
        return new EditLocation(
                id,
                open == null ? documents.uriOfUnopened(place.path()) : open.uri(),
                open == null ? null : open.version(),
                Positions.rangeOf(place.range()),
                place.kind().label(),
                location.confidence(),
                location.flagged(),
                location.reason());
    }
}
