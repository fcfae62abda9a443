package dev.coedpilot.server.session;

import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.workspace.Scope;
import dev.coedpilot.server.session.analysis.Analysis;
import dev.coedpilot.server.session.documents.Document;
import dev.coedpilot.server.session.documents.Documents;
import dev.coedpilot.server.session.flags.CurrentFiles;
import dev.coedpilot.server.session.flags.Flag;
import dev.coedpilot.server.session.flags.FlagGroups;
import dev.coedpilot.server.session.flags.Flags;
import dev.coedpilot.server.session.flags.ListedLocations;
import dev.coedpilot.server.session.flags.ListedLocations.Listed;
import dev.coedpilot.server.session.flags.ReadyFix;
import dev.coedpilot.server.session.flags.ShownFlag;
import dev.coedpilot.server.session.guesses.Fading;
import dev.coedpilot.server.session.guesses.Guesses;
import dev.coedpilot.server.session.known.KnownChanges;
import dev.coedpilot.server.session.known.KnownResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The places that may need a change: the ranked list, and where its entries and the flags are now. */
public final class Locations {
    /** Each flag of a group names all the others, so the names grow as the square of its size. */
    private static final int MAX_NAMED_GROUP = 100;

    private final Documents documents;
    private final Analysis analysis;
    private final KnownChanges known;
    private final Guesses guesses;
    private final Fading fading;
    private final Flags flags;
    private final ListedLocations listed;
    private final EncodingGuard guard;

    Locations(
            Documents documents,
            Analysis analysis,
            KnownChanges known,
            Guesses guesses,
            Fading fading,
            Flags flags,
            ListedLocations listed,
            EncodingGuard guard) {
        this.documents = documents;
        this.analysis = analysis;
        this.known = known;
        this.guesses = guesses;
        this.fading = fading;
        this.flags = flags;
        this.listed = listed;
        this.guard = guard;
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
     * @param goesWith the ids of the other flags that have its cause or change the same names; none if they are too many
     */
    public record Current(Located located, boolean isComment, List<ReadyFix> fixes, List<String> goesWith) {}

    /** @param isCut whether a limit has left something out */
    public record Listing<T>(List<T> entries, boolean isCut) {}

    /**
     * Best first, and so the known ones before the guesses.
     *
     * @param description for this list alone, in place of the session's
     */
    public CompletableFuture<Listing<Located>> rank(int limit, Optional<String> description, Scope scope) {
        Map<String, Document> open = documents.openNow();
        return analysis.request((project, model, cancellation) -> {
            PredictionInput tracked = project.input(cancellation);
            project.wake();
            PredictionInput input = description.map(tracked::describedAs).orElse(tracked);
            KnownResult result = description.isPresent()
                    ? known.find(input, Map.of(), cancellation)
                    : known.check(input, cancellation);
            List<Flag> sure = result.flags().stream()
                    .filter(flag -> scope.contains(flag.path()))
                    .toList();
            List<Located> found = new ArrayList<>();
            sure.stream()
                    .limit(limit + 1L)
                    .forEach(flag -> found.add(located(Listed.of(flag), /* flagged= */ true, open)));
            if (found.size() <= limit) {
                Predicate<Place> isFree = place ->
                        sure.stream().noneMatch(flag -> flag.anchor().place().collidesWith(place));
                long room = limit + 1L - found.size();
                model.predict(predictor ->
                                guesses.ranked(result.guessing(), predictor, scope, isFree, room, cancellation))
                        .forEach(guess -> found.add(located(guess.location(), guess.flagged(), open)));
            }
            List<Located> best = List.copyOf(found.subList(0, Math.min(found.size(), limit)));
            listed.set(best.stream().map(Located::location).toList());
            return new Listing<>(best, found.size() > limit);
        });
    }

    private Located located(Listed location, boolean flagged, Map<String, Document> open) {
        Place place = location.anchor().place();
        Document document = open.get(place.path());
        return new Located(
                location,
                document == null ? documents.uriOf(place.path()) : document.uri(),
                document == null ? null : document.version(),
                place,
                flagged);
    }

    /** Best first. It never waits. */
    public Listing<Current> current() {
        CurrentFiles files = new CurrentFiles(documents);
        List<ShownFlag> shown =
                flags.all().stream().flatMap(flag -> files.find(flag).stream()).toList();
        FlagGroups groups = new FlagGroups(shown.stream().map(ShownFlag::flag).toList());
        List<Current> all = new ArrayList<>();
        for (ShownFlag each : shown) {
            Flag flag = each.flag();
            all.add(new Current(
                    located(Listed.of(flag), each.lines(), /* flagged= */ true),
                    flag.isComment(),
                    flag.fixes().stream()
                            .flatMap(fix -> fix.in(files).stream())
                            .filter(guard::allows)
                            .toList(),
                    groups.sizeOf(flag) > MAX_NAMED_GROUP
                            ? List.of()
                            : groups.with(flag).stream()
                                    .map(Flag::id)
                                    .filter(id -> !id.equals(flag.id()))
                                    .toList()));
        }
        Set<Place> flagged = shown.stream().map(each -> each.lines().place()).collect(Collectors.toSet());
        for (Listed location : listed.all()) {
            files.find(location.anchor())
                    .filter(lines ->
                            !flagged.contains(lines.place()) && flagged.stream().noneMatch(lines.place()::collidesWith))
                    .ifPresent(lines -> all.add(new Current(
                            located(location, lines, /* flagged= */ false),
                            /* isComment= */ false,
                            List.of(),
                            List.of())));
        }
        all.sort(Comparator.comparingDouble(each -> -each.located().location().confidence()));
        return new Listing<>(all, shown.stream().anyMatch(each -> groups.sizeOf(each.flag()) > MAX_NAMED_GROUP));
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
            fading.dismissed(id);
            // A round that was running may have put it back.
            flags.remove(id);
        });
        analysis.startRoundAfterPause();
    }
}
