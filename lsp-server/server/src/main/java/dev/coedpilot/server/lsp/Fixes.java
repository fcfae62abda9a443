package dev.coedpilot.server.lsp;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.generate.OptionGenerator;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.predict.Predictor;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.engine.workspace.FileName;
import dev.coedpilot.engine.workspace.SourceFilter;
import dev.coedpilot.protocol.EditOption;
import dev.coedpilot.protocol.FixesParams;
import dev.coedpilot.protocol.FixesResult;
import dev.coedpilot.protocol.OptionsParams;
import dev.coedpilot.protocol.OptionsResult;
import dev.coedpilot.server.lsp.Listing.Listed;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.jspecify.annotations.Nullable;

/** Writes options for the lines that a client names. */
final class Fixes {
    private final Documents documents;
    private final Analysis analysis;
    private final Flags flags;
    private final Listing listing;
    private final Edits edits;
    private final Configuration configuration;

    Fixes(Documents documents, Flags flags, Listing listing, Edits edits, Configuration configuration) {
        this.listing = listing;
        this.documents = documents;
        this.flags = flags;
        this.edits = edits;
        this.configuration = configuration;
        analysis = edits.analysis();
    }

    /** As far as is known without waiting for the project. */
    boolean isAvailableIn(Document document) {
        return configuration.now().editor().enabled()
                && !document.isTooLarge()
                && Roots.isEditable(document.path())
                && SourceFilter.admitsName(FileName.of(document.path()));
    }

    CompletableFuture<OptionsResult> options(@Nullable OptionsParams params) {
        if (params == null || params.uri() == null || params.range() == null) {
            throw Errors.invalidParams("uri and range are required");
        }
        int count = Objects.requireNonNullElse(params.count(), Predictor.DEFAULT_OPTIONS);
        if (count < 1 || count > OptionGenerator.MAX_OPTIONS) {
            throw Errors.invalidParams("count must be from 1 to " + OptionGenerator.MAX_OPTIONS + ", not " + count);
        }
        Document document = documents.require(params.uri());
        LineRange range = Positions.wholeLines(params.range(), document);
        String mark = range.start() == 0 && !range.isEmpty() ? document.mark() : "";
        return write(document, range, count, options -> {
            options.forEach(option ->
                    edits.note(new Rewriting(document, List.of(new Replacement(range, option.lines())))));
            return new OptionsResult(options.stream()
                    .filter(option -> document.canTake(option.text()))
                    .map(option -> new EditOption(
                            mark + document.raw().replacement(range, option.lines()), option.confidence()))
                    .toList());
        });
    }

    CompletableFuture<FixesResult> at(@Nullable FixesParams params) {
        if (params != null && params.uri() != null && params.id() != null) {
            return of(params.id(), documents.require(params.uri()));
        }
        Document document = documentOf(params);
        Range asked = rangeOf(params);
        View view = new View(documents).through(document);
        LineRange lines = Positions.touchedLines(asked);
        return Stream.concat(
                        flags.on(lines, document).stream().map(Flag::id),
                        listing.all().stream()
                                .filter(each -> each.anchor().path().equals(document.path())
                                        && view.find(each.anchor())
                                                .filter(now -> Positions.isOn(now.range(), lines))
                                                .isPresent())
                                .map(Listed::id))
                .filter(id -> Positions.isCaret(asked))
                .findFirst()
                .map(id -> of(id, document))
                .orElseGet(() -> written(Optional.empty(), touchedBy(asked, document), document));
    }

    private CompletableFuture<FixesResult> of(String id, Document document) {
        View view = new View(documents).through(document);
        Function<List<Flag>, Optional<CompletableFuture<FixesResult>>> among = some -> some.stream()
                .filter(flag -> flag.id().equals(id)
                        && flag.path().equals(document.path())
                        && view.find(flag).isPresent())
                .findFirst()
                .map(flag -> CompletableFuture.completedFuture(
                        result(Optional.of(Listed.of(flag)), flag.anchor(), flag.remedies(), view)));
        return among.apply(flags.all())
                .or(() -> listing.all().stream()
                        .filter(each ->
                                each.id().equals(id) && each.anchor().path().equals(document.path()))
                        .findFirst()
                        .flatMap(location -> view.find(location.anchor())
                                .map(now -> written(
                                        Optional.of(location), new Anchor(now.place(), document.text()), document))))
                .or(() -> among.apply(flags.withdrawn()))
                .orElseThrow(() -> Errors.changed(document.uri()));
    }

    private CompletableFuture<FixesResult> written(Optional<Listed> location, Anchor anchor, Document document) {
        View view = new View(documents).through(document);
        return write(
                document,
                anchor.place().range(),
                Predictor.DEFAULT_OPTIONS,
                options -> result(location, anchor, Remedy.of(anchor, options), view));
    }

    /** The best edit for the lines that a selection touches. */
    CompletableFuture<WorkspaceEdit> best(@Nullable FixesParams params) {
        Document document = documentOf(params);
        return best(document.uri(), touchedBy(rangeOf(params), document));
    }

    CompletableFuture<WorkspaceEdit> best(String uri, Anchor lines) {
        Document document = documents.require(uri);
        View view = new View(documents).through(document);
        LineRange range =
                view.find(lines).orElseThrow(() -> Errors.changed(uri)).range();
        Anchor now = new Anchor(new Place(document.path(), range), document.text());
        return write(
                document,
                range,
                Predictor.DEFAULT_OPTIONS,
                options -> result(Optional.empty(), now, Remedy.of(now, options), view).fixes().stream()
                        .findFirst()
                        .orElseThrow(() -> new BadInputException("there is no edit to suggest for these lines"))
                        .edit());
    }

    static Anchor touchedBy(Range range, Document document) {
        LineRange lines = Positions.touchedLines(range);
        return new Anchor(
                new Place(document.path(), document.text().clamp(lines.start(), lines.end())), document.text());
    }

    private Document documentOf(@Nullable FixesParams params) {
        if (params == null || params.uri() == null || !Positions.isComplete(params.range())) {
            throw Errors.invalidParams("uri and range are required");
        }
        return documents.require(params.uri());
    }

    private static Range rangeOf(@Nullable FixesParams checked) {
        return requireNonNull(requireNonNull(checked).range());
    }

    private FixesResult result(Optional<Listed> location, Anchor anchor, List<Remedy> remedies, View view) {
        return new FixesResult(
                location.map(Listed::id).orElse(null),
                Positions.rangeOf(view.find(anchor).orElseThrow().range()),
                location.map(Listed::reason).orElse(null),
                edits.offer(remedies, view));
    }

    private <T> CompletableFuture<T> write(
            Document document, LineRange range, int count, Function<List<Option>, T> answer) {
        return analysis.request((project, engine, cancellation) -> {
            PredictionInput input = project.input(cancellation);
            Text seen = input.snapshot().find(document.path()).orElseThrow(() -> Errors.notRead(document.uri()));
            requireUnchanged(document, Optional.of(seen));
            List<Option> options =
                    engine.run(predictor -> predictor.options(input, new Place(document.path(), range), count, () -> {
                        documents
                                .openAs(document.uri())
                                .ifPresent(now -> requireUnchanged(document, Optional.of(now.text())));
                        return cancellation.isCancelled();
                    }));
            if (options.isEmpty()) {
                engine.requireModel();
            }
            requireUnchanged(document, documents.findByUri(document.uri()).map(Document::text));
            return answer.apply(options);
        });
    }

    private static void requireUnchanged(Document document, Optional<Text> now) {
        if (!now.equals(Optional.of(document.text()))) {
            throw Errors.changed(document.uri());
        }
    }
}
