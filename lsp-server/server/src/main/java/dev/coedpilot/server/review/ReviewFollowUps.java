package dev.coedpilot.server.review;

import dev.coedpilot.engine.fix.ChangeSet;
import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.history.History;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.predict.Predictor;
import dev.coedpilot.engine.predict.Suggestion;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.review.ReviewRequest;
import dev.coedpilot.engine.symbols.KnownInput;
import dev.coedpilot.engine.symbols.KnownLane;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import dev.coedpilot.syntax.Languages;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the other places that the fixes of review comments call for changing. */
public final class ReviewFollowUps {
    private ReviewFollowUps() {}

    /**
     * The flagged ones, best first. Each fix is followed up alone, with its comment as the description.
     *
     * @param files without the fixes, whose lines the result counts too
     * @param comments none of whose fixes collide
     */
    public static List<Suggestion> of(List<AnsweredComment> comments, Snapshot files, Predictor predictor) {
        List<Suggestion> found = new ArrayList<>();
        for (AnsweredComment answered : comments) {
            if (answered.revision().best().isPresent()) {
                found.addAll(of(answered, files, predictor));
            }
        }
        found.sort(
                Comparator.comparingDouble(suggestion -> -suggestion.location().confidence()));
        ChangeSet.Builder all = new ChangeSet.Builder();
        comments.forEach(answered -> all.add(answered.fix()));
        // A place may follow from several comments, or be the place of another comment's fix.
        Set<Place> taken = comments.stream()
                .flatMap(answered -> answered.fix().files().stream())
                .flatMap(patch -> patch.replacements().stream().map(part -> new Place(patch.path(), part.range())))
                .collect(Collectors.toCollection(HashSet::new));
        List<Suggestion> kept = new ArrayList<>();
        for (Suggestion suggestion : found) {
            if (taken.add(suggestion.place()) && all.add(suggestion.fix(suggestion.best(), files))) {
                kept.add(suggestion);
            }
        }
        return kept;
    }

    private static List<Suggestion> of(AnsweredComment answered, Snapshot files, Predictor predictor) {
        ReviewRequest request = answered.request();
        Text revised = answered.revision().appliedTo(request.code());
        Map<String, Text> after = new HashMap<>(files.files());
        after.put(request.path(), revised);
        PredictionInput input = new PredictionInput(
                        new Snapshot(after),
                        History.EMPTY
                                .with(request.path(), request.code(), revised)
                                .edits(),
                        request.comment().excerpt())
                .parsedBy(Languages.sources());
        Diff back = Diff.between(revised, request.code());
        return Stream.concat(known(files, input), predictor.suggestions(input, Location::flagged, Cancellation.NEVER))
                .flatMap(suggestion -> suggestion.place().path().equals(request.path())
                        ? back
                                .follow(suggestion.place().range())
                                .flatMap(range -> moved(suggestion, range, request.code()))
                                .stream()
                        : Stream.of(suggestion))
                .toList();
    }

    /** What the fix has surely broken, as far as each place can be mended in its own lines. */
    private static Stream<Suggestion> known(Snapshot before, PredictionInput input) {
        return new KnownLane(input.sources())
                .find(new KnownInput(before, input.snapshot()), Cancellation.NEVER).places().stream()
                        .flatMap(each -> each
                                .fix()
                                .filter(fix -> fix.changes().files().stream()
                                                .mapToInt(patch ->
                                                        patch.withImports().size())
                                                .sum()
                                        == 1)
                                .map(fix -> new Suggestion(
                                        new Location(
                                                each.place(), 1, /* flagged= */ true, each.reason(), Optional.empty()),
                                        List.of(new Option(fix.lines(), 1))))
                                .stream());
    }

    /** Without the options whose imports need the comment's fix to stand beside. */
    private static Optional<Suggestion> moved(Suggestion suggestion, LineRange range, Text code) {
        Location old = suggestion.location();
        Place place = new Place(old.place().path(), range);
        List<Option> options = suggestion.options().stream()
                .filter(option -> ChangeSet.of(place, code, option).isPresent())
                .toList();
        return options.isEmpty()
                ? Optional.empty()
                : Optional.of(new Suggestion(
                        new Location(place, old.confidence(), old.flagged(), old.reason(), old.cause()), options));
    }
}
