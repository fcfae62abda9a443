package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.history.EditHunk;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Scope;
import dev.coedpilot.protocol.DescribeParams;
import dev.coedpilot.protocol.DismissParams;
import dev.coedpilot.protocol.EditLocation;
import dev.coedpilot.protocol.EditsResult;
import dev.coedpilot.protocol.ForgetParams;
import dev.coedpilot.protocol.LocationsParams;
import dev.coedpilot.protocol.LocationsResult;
import dev.coedpilot.protocol.PriorEdit;
import dev.coedpilot.protocol.ProblemsParams;
import dev.coedpilot.server.report.Printable;
import dev.coedpilot.server.session.project.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.jspecify.annotations.Nullable;

/** Answers the {@code coedpilot/*} messages about locations and the history. */
record Requests(Documents documents, Analysis analysis, Flags flags, Listing listing) {
    private static final int DEFAULT_LIMIT = 20;
    private static final int MAX_DESCRIPTION = 10_000;

    CompletableFuture<LocationsResult> locations(@Nullable LocationsParams given) {
        LocationsParams params = Objects.requireNonNullElse(given, new LocationsParams(null, null, null));
        int limit = Objects.requireNonNullElse(params.limit(), DEFAULT_LIMIT);
        if (limit < 1) {
            throw Errors.invalidParams("limit must be 1 or more, not " + limit);
        }
        Optional<String> description = Optional.ofNullable(params.description()).map(Requests::description);
        Scope scope = scope(params.uris());
        Map<String, Document> open = documents.openNow();
        return analysis.request((project, engine, cancellation) -> {
            PredictionInput standing = project.input(cancellation);
            project.wake();
            PredictionInput input = description.map(standing::describedAs).orElse(standing);
            List<Listing.Listed> listed = new ArrayList<>();
            List<EditLocation> answer = new ArrayList<>();
            for (Location location : engine.run(predictor -> predictor
                    .locations(predictor.predict(input, scope, cancellation), cancellation)
                    .limit(limit)
                    .toList())) {
                String id = project.tracker().idOf(location.place(), input);
                listed.add(new Listing.Listed(
                        id,
                        location.confidence(),
                        Printable.line(location.reason()),
                        Anchor.of(location.place(), input)));
                answer.add(convert(id, location, open.get(location.place().path())));
            }
            listing.set(listed);
            return new LocationsResult(answer);
        });
    }

    /** An id that is no longer known is no error, as its location may have gone while the user was deciding. */
    CompletableFuture<Void> dismiss(@Nullable DismissParams params) {
        if (params == null || params.id() == null) {
            throw Errors.invalidParams("id is required");
        }
        flags.remove(params.id());
        listing.remove(params.id());
        return change(project -> {
            project.tracker().dismiss(params.id());
            // A round that was running may have put it back.
            flags.remove(params.id());
        });
    }

    CompletableFuture<Void> describe(@Nullable DescribeParams params) {
        if (params == null || params.text() == null) {
            throw Errors.invalidParams("text is required");
        }
        String text = description(params.text());
        analysis.tell(project -> {
            project.wake();
            project.tracker().describe(text);
        });
        analysis.startAskedRound();
        return CompletableFuture.completedFuture(null);
    }

    CompletableFuture<EditsResult> edits() {
        return analysis.look((project, engine, cancellation) -> {
            project.input(cancellation);
            return new EditsResult(
                    project.tracker().edits().stream().map(this::convert).toList());
        });
    }

    CompletableFuture<Void> forget(@Nullable ForgetParams params) {
        if (params == null || params.id() == null) {
            throw Errors.invalidParams("id is required");
        }
        listing.clear();
        return change(project -> {
            project.tracker().forget(params.id());
            flags.clear();
        });
    }

    CompletableFuture<Void> reset() {
        listing.clear();

        return change(project -> {
            project.tracker().reset();
            flags.clear();
        });
    }

    void problems(@Nullable ProblemsParams params) {
        if (params == null || params.uri() == null || params.diagnostics() == null) {
            throw Errors.invalidParams("uri and diagnostics are required");
        }
        List<Problem> errors = params.diagnostics().stream()
                .filter(each -> each != null
                        && Positions.isComplete(each.getRange())
                        && (each.getSeverity() == null || each.getSeverity() == DiagnosticSeverity.Error)
                        && !Diagnostics.SOURCE.equals(each.getSource()))
                .map(each -> new Problem(each.getRange().getStart().getLine(), String.valueOf(each.getMessage())))
                .toList();
        documents
                .findByUri(params.uri())
                .ifPresent(document -> analysis.recheckIf(
                        project -> project.tracker().reported(document.path(), document.text(), errors)));
    }

    private CompletableFuture<Void> change(Consumer<Project> change) {
        analysis.tell(change);
        analysis.startRoundAfterPause();
        return CompletableFuture.completedFuture(null);
    }

    private static String description(String text) {
        if (text.length() > MAX_DESCRIPTION) {
            throw Errors.invalidParams(
                    "a description has at most " + MAX_DESCRIPTION + " characters, not " + text.length());
        }
        return text;
    }

    private Scope scope(@Nullable List<String> uris) {
        if (uris == null) {
            return Scope.PROJECT;
        }
        return Scope.only(
                uris.stream().filter(Objects::nonNull).map(documents::pathOf).toList());
    }

    private EditLocation convert(String id, Location location, @Nullable Document open) {
        Place place = location.place();
        return new EditLocation(
                id,
                open == null ? documents.uriOf(place.path()) : open.uri(),
                open == null ? null : open.version(),
                Positions.rangeOf(place.range()),
                place.kind().label(),
                location.confidence(),
                location.flagged(),
                Printable.line(location.reason()));
    }

    private PriorEdit convert(List<EditHunk> hunks) {
        EditHunk first = hunks.get(hunks.size() - 1);
        return new PriorEdit(
                first.id(),
                documents.uriOf(first.change().path()),
                Positions.rangeOf(first.range()),
                new Text(first.change().before()).content(),
                new Text(first.change().after()).content(),
                hunks.size() > 1 ? hunks.size() : null);
    }
}
