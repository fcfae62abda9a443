package dev.coedpilot.server.session.guesses;

import dev.coedpilot.engine.follow.idioms.Repetition;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.predict.Predictor;
import dev.coedpilot.engine.predict.Suggestion;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.workspace.Scope;
import dev.coedpilot.server.report.MatchIndex;
import dev.coedpilot.server.report.Printable;
import dev.coedpilot.server.session.flags.Anchor;
import dev.coedpilot.server.session.flags.Flag;
import dev.coedpilot.server.session.flags.Flags;
import dev.coedpilot.server.session.flags.ListedLocations;
import dev.coedpilot.server.session.flags.ListedLocations.Listed;
import dev.coedpilot.server.session.flags.RepeatedChange;
import dev.coedpilot.server.session.project.EditTracker;
import dev.coedpilot.server.session.project.Project;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The predictor's results as a session shows them: with ids, faded, and tied to the repeated changes. For the analysis thread. */
public final class Guesses {
    /** Known changes have another letter. */
    private static final String REPEATED = "R";

    private final Project project;
    private final Flags flags;
    private final ListedLocations listed;
    private final Fading fading;
    private final Map<String, String> idsByKey = new HashMap<>();

    /** Each request is followed by a round, mostly on the same texts. */
    private @Nullable Repeated latest;

    private record Repeated(PredictionInput input, List<RepeatedChange> changes) {}

    public record Ranked(Listed location, boolean flagged) {}

    public Guesses(Project project, Flags flags, ListedLocations listed, Fading fading) {
        this.project = project;
        this.flags = flags;
        this.listed = listed;
        this.fading = fading;
    }

    public static boolean isRepeated(String changeId) {
        return changeId.startsWith(REPEATED);
    }

    /**
     * Shows each flag as soon as its fixes are written, so that asking for them never waits. Returns their ids.
     *
     * @param onEarly gets the flags that the model has yet to check, even if there are none
     */
    public Set<String> show(
            PredictionInput input, Predictor predictor, Consumer<List<Flag>> onEarly, Cancellation cancellation) {
        followWork(input);
        double threshold = predictor.threshold();
        Stream<Suggestion> suggestions = predictor.flags(
                input,
                early -> onEarly.accept(early.stream()
                        .flatMap(suggestion -> {
                            cancellation.check();
                            String id = idOf(suggestion.location(), input);
                            return flag(id, fading.faded(id, suggestion.location(), threshold), suggestion, input)
                                    .stream();
                        })
                        .toList()),
                cancellation);

        Set<String> found = new HashSet<>();
        suggestions.forEachOrdered(suggestion -> {
            cancellation.check();
            String id = idOf(suggestion.location(), input);
            Location shown = fading.noted(id, suggestion, input, threshold);
            listed.lower(id, shown.confidence());
            flag(id, shown, suggestion, input).ifPresent(flag -> {
                found.add(id);
                flags.put(flag);
            });
        });
        return found;
    }

    private static Optional<Flag> flag(String id, Location shown, Suggestion suggestion, PredictionInput input) {
        return shown.flagged()
                ? Optional.of(Flag.of(id, new Suggestion(shown, suggestion.options()), input))
                : Optional.empty();
    }

    /** The best so many of those that are wanted. */
    public List<Ranked> ranked(
            PredictionInput input,
            Predictor predictor,
            Scope scope,
            Predicate<Place> isWanted,
            long count,
            Cancellation cancellation) {
        followWork(input);
        Iterator<Location> locations = predictor
                .locations(predictor.predict(input, scope, cancellation), cancellation)
                .iterator();
        MatchIndex ids = RepeatedChange.index(repeated(input, predictor, cancellation));
        List<Ranked> found = new ArrayList<>();
        // Later ones can overtake only those that have faded.
        int unfaded = 0;
        while (unfaded < count && locations.hasNext()) {
            Location location = locations.next();
            if (isWanted.test(location.place())) {
                String id = idOf(location, input);
                Location shown = fading.faded(id, location, predictor.threshold());
                unfaded += shown.equals(location) ? 1 : 0;
                found.add(new Ranked(
                        new Listed(
                                id,
                                shown.confidence(),
                                Printable.line(shown.reason()),
                                Anchor.of(shown.place(), input),
                                /* isKnown= */ false,
                                ids.changeAt(shown.place())),
                        shown.flagged()));
            }
        }
        return found.stream()
                .sorted(Comparator.comparingDouble(each -> -each.location().confidence()))
                .limit(count)
                .toList();
    }

    /** The first flag of a file, for a front end that shows it at once. */
    public Optional<Suggestion> next(
            PredictionInput input, Predictor predictor, String path, Cancellation cancellation) {
        followWork(input);
        Optional<Suggestion> next = predictor
                .suggestions(
                        input, each -> each.flagged() && each.place().path().equals(path), cancellation)
                .filter(each -> fading.noted(idOf(each.location(), input), each, input, predictor.threshold())
                        .flagged())
                .findFirst();
        next.ifPresent(shown -> fading.seen(idOf(shown.location(), input)));
        return next;
    }

    public List<RepeatedChange> repeated(PredictionInput input, Predictor predictor, Cancellation cancellation) {

        if (latest == null || !latest.input().equals(input)) {

            List<RepeatedChange> changes = new ArrayList<>();
            for (Repetition each : predictor.repetitions(input, cancellation)) {
                String id = idsByKey.computeIfAbsent(each.key(), unused -> REPEATED + (idsByKey.size() + 1));

                changes.add(new RepeatedChange(id, Printable.line(each.summary()), each, input.snapshot()));
            }
            latest = new Repeated(input, List.copyOf(changes));
        }
        return latest.changes();
    }

    private void followWork(PredictionInput input) {
        EditTracker tracker = project.tracker();
        fading.follow(
                input.snapshot(),
                tracker.edits().stream().flatMap(List::stream).toList(),
                tracker.isTyping(),
                flags.all().stream().map(Flag::id).collect(Collectors.toSet()));
    }

    private String idOf(Location location, PredictionInput input) {
        return project.tracker().idOf(location.place(), input);
    }
}
