package dev.coedpilot.server.session;

import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.workspace.Scope;
import dev.coedpilot.server.report.Printable;
import dev.coedpilot.server.session.analysis.Analysis;
import dev.coedpilot.server.session.documents.Document;
import dev.coedpilot.server.session.documents.Documents;
import dev.coedpilot.server.session.flags.Anchor;
import dev.coedpilot.server.session.flags.CurrentFiles;
import dev.coedpilot.server.session.flags.Flag;
import dev.coedpilot.server.session.flags.Flags;
import dev.coedpilot.server.session.flags.ListedLocations;
import dev.coedpilot.server.session.flags.ListedLocations.Listed;
import dev.coedpilot.server.session.flags.ReadyFix;
import dev.coedpilot.server.session.flags.ShownFlag;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The places that may need a change: the ranked list, and where its entries and the flags are now. */
public final class Locations {
    private final Documents documents;
    private final Analysis analysis;
    private final Flags flags;
    private final ListedLocations listed;

    Locations(Documents documents, Analysis analysis, Flags flags, ListedLocations listed) {
        this.documents = documents;
        this.analysis = analysis;
        this.flags = flags;
        this.listed = listed;
    }

    /**
     * A location in a document.
     *
     * @param version that of the text whose lines the place counts; null if the document is not open
     */
    public record Located(
            Listed location, String uri, @Nullable Integer version, Place place, boolean flagged) {}

    /**
     * A flag or an entry of the last list.
     *
     * @param fixes best first; none unless it is flagged
     * @param goesWith the ids of the other flags that have its cause or change the same names
     */
    public record Current(Located located, boolean isComment, List<ReadyFix> fixes, List<String> goesWith) {}

    /**
     * Best first.
     *
     * @param description for this list alone, in place of the session's
     */
    public CompletableFuture<List<Located>> rank(int limit, Optional<String> description, Scope scope) {
        Map<String, Document> open = documents.openNow();
        return analysis.request((project, model, cancellation) -> {
            PredictionInput tracked = project.input(cancellation);
            project.wake();
            PredictionInput input = description.map(tracked::describedAs).orElse(tracked);
            List<Location> ranked = model.predict(predictor -> predictor
                    .locations(predictor.predict(input, scope, cancellation), cancellation)
                    .limit(limit)
                    .toList());
            List<Located> found = ranked.stream()
                    .map(location -> located(project.tracker().idOf(location.place(), input), location, input, open))
                    .toList();
            listed.set(found.stream().map(Located::location).toList());
            return found;
        });
    }

    private Located located(String id, Location location, PredictionInput input, Map<String, Document> open) {
        Place place = location.place();
        Document document = open.get(place.path());
        return new Located(
                new Listed(id, location.confidence(), Printable.line(location.reason()), Anchor.of(place, input)),
                document == null ? documents.uriOf(place.path()) : document.uri(),
                document == null ? null : document.version(),
                place,
                location.flagged());
    }

    /** Best first. It never waits. */
    public List<Current> current() {
        CurrentFiles files = new CurrentFiles(documents);
        List<ShownFlag> shown =
                flags.all().stream().flatMap(flag -> files.find(flag).stream()).toList();
        List<Current> all = new ArrayList<>();
        for (ShownFlag each : shown) {
            Flag flag = each.flag();
            all.add(new Current(
                    located(Listed.of(flag), each.lines(), /* flagged= */ true),
                    flag.isComment(),
                    flag.fixes().stream()
                            .flatMap(fix -> fix.in(files).stream())
                            .filter(ReadyFix::isSafe)
                            .toList(),
                    shown.stream()
                            .map(ShownFlag::flag)
                            .filter(other -> !other.id().equals(flag.id()) && flag.goesWith(other))
                            .map(Flag::id)
                            .toList()));
        }
        for (Listed location : listed.all()) {
            files.find(location.anchor())
                    .filter(lines -> shown.stream()
                            .noneMatch(flag -> flag.lines().place().collidesWith(lines.place())))
                    .ifPresent(lines -> all.add(new Current(
                            located(location, lines, /* flagged= */ false),
                            /* isComment= */ false,
                            List.of(),
                            List.of())));
        }
        all.sort(Comparator.comparingDouble(each -> -each.located().location().confidence()));
        return all;
    }

    private static Located located(Listed location, CurrentFiles.Lines lines, boolean flagged) {
        return new Located(location, lines.document().uri(), lines.document().version(), lines.place(), flagged);
    }

    /** Renews the flags now, whatever the settings say. */
    public CompletableFuture<Void> predict() {
        return analysis.predict();
    }

    /** Moves a file's flags to where their lines are now, which on disk may have changed unreported. */
    public void follow(String path) {
        flags.follow(path);
    }

    /** An id that is no longer known is no error, as its location may have gone while the user was deciding. */
    public void dismiss(String id) {
        flags.remove(id);
        listed.remove(id);
        analysis.tell(project -> {
            project.tracker().dismiss(id);
            // A round that was running may have put it back.
            flags.remove(id);
        });
        analysis.startRoundAfterPause();
    }
}
