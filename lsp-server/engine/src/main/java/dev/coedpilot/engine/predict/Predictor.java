package dev.coedpilot.engine.predict;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.context.PredictionContext;
import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.generate.OptionGenerator;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.index.Embeddings;
import dev.coedpilot.engine.index.NameIndex.Occurrences;
import dev.coedpilot.engine.index.ProjectIndex;
import dev.coedpilot.engine.index.Term;
import dev.coedpilot.engine.locate.LineLocator;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.pattern.Patterns;
import dev.coedpilot.engine.pattern.Rewrites;
import dev.coedpilot.engine.predict.Stopwatch.Stage;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.rank.Ranker;
import dev.coedpilot.engine.relevance.Relevance;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.workspace.Scope;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The engine's entrance: locations and their options for a project with prior edits. For use by one thread at a time.
 */
public final class Predictor {
    /** How many options come with a suggestion. */
    public static final int DEFAULT_OPTIONS = 3;

    /** A flag's fix gets applied with little thought, and one that is less likely than this is hardly ever right. */
    private static final double MIN_FLAGGED_FIX = 0.1;

    /** With nothing to check the screen, a flag takes this much. */
    private static final double THRESHOLD_WITHOUT_MODEL = 0.9;

    private final Models models;
    private final ProjectIndex index;
    private final Stopwatch stopwatch;
    private final Ranker ranker;
    private final Pipeline pipeline;
    private final OptionGenerator generator;
    private final OptionGenerator rulesAlone = new OptionGenerator(Models.none(), (input, place) -> List.of());

    /** Of the whole project. A view asks for the list right after a round, and each request is followed by a round. */
    private @Nullable Prediction latest;

    public Predictor(Models models, Tuning tuning) {
        this(models, tuning, new ProjectIndex(new Embeddings()), new Stopwatch());
    }

    /** @param models {@link Models#none} for patterns alone */
    public Predictor(Models models, Tuning tuning, ProjectIndex index, Stopwatch stopwatch) {
        this.models = models.remembering();
        this.index = index;
        this.stopwatch = stopwatch;
        Relevance relevance = new Relevance(models.dependencies(), index.embeddings());
        ranker = models.hasTransformer()
                ? Ranker.fitted(tuning.threshold())
                : Ranker.uncorrected(Math.max(tuning.threshold(), THRESHOLD_WITHOUT_MODEL));
        pipeline = new Pipeline(new LineLocator(this.models, relevance), ranker, tuning.budget(), stopwatch);
        generator = new OptionGenerator(this.models, relevance);
    }

    /** Indexes ahead of time, which makes the first prediction faster. */
    public void prepare(Snapshot snapshot, Cancellation cancellation) {
        stopwatch.run(Stage.INDEX, () -> index.update(snapshot, cancellation));
    }

    public Prediction predict(PredictionInput input, Scope scope, Cancellation cancellation) {
        return predict(input, scope, Pipeline.Preview.NONE, cancellation);
    }

    private Prediction predict(
            PredictionInput input, Scope scope, Pipeline.Preview preview, Cancellation cancellation) {
        prepare(input.snapshot(), cancellation);
        if (scope.isWholeProject() && isLatest(input)) {
            return requireNonNull(latest);
        }
        PredictionContext context = stopwatch.time(
                Stage.CLUES, () -> PredictionContext.of(input, scope, index, models.dependencies(), cancellation));
        Prediction prediction = pipeline.run(context, preview, cancellation);
        if (scope.isWholeProject()) {
            latest = prediction;
        }
        return prediction;
    }

    private boolean isLatest(PredictionInput input) {
        return latest != null && latest.input().equals(input);
    }

    /** Those to show, best first. The stream is lazy, as each flag is checked for having a fix when it is reached. */
    public Stream<Location> locations(Prediction prediction, Cancellation cancellation) {
        return prediction.locations().stream()
                .filter(location -> !location.flagged()
                        || suggestion(prediction, location, cancellation).isPresent());
    }

    /** The wanted locations that have a fix, best first. The stream is lazy, as options take most of the time. */
    public Stream<Suggestion> suggestions(
            PredictionInput input, Predicate<Location> wanted, Cancellation cancellation) {
        Prediction prediction = predict(input, Scope.PROJECT, cancellation);
        return prediction.locations().stream()
                .filter(wanted)
                .flatMap(location -> suggestion(prediction, location, cancellation).stream());
    }

    /**
     * The flagged ones, in the same lazy way.
     *
     * @param early gets the flags that patterns raise ahead of the transformer, even if there are none, and may get more
     *     after its first window. A few of those may not be in the result.
     */
    public Stream<Suggestion> flags(
            PredictionInput input, Consumer<List<Suggestion>> early, Cancellation cancellation) {
        if (models.hasTransformer() && !isLatest(input)) {
            EarlyFlags preview = new EarlyFlags(
                    ranker.threshold(), (flags, ranking) -> early.accept(withRulesFixes(flags, ranking, cancellation)));
            predict(input, Scope.PROJECT, preview, cancellation);
        } else {
            predict(input, Scope.PROJECT, cancellation);
            early.accept(List.of());
        }
        return suggestions(input, Location::flagged, cancellation);
    }

    private List<Suggestion> withRulesFixes(List<Location> flags, Prediction prediction, Cancellation cancellation) {
        List<Suggestion> fixed = new ArrayList<>();
        for (Location flag : flags) {
            List<Option> options = rulesAlone.optionsIfNeeded(
                    prediction.input(), prediction.rewrites(), flag.place(), DEFAULT_OPTIONS, cancellation);
            if (!options.isEmpty()) {
                fixed.add(new Suggestion(flag, withImports(options, prediction.input(), flag.place())));
            }
        }
        return fixed;
    }

    /** Empty if the location has no fix that is worth offering. */
    public Optional<Suggestion> suggestion(Prediction prediction, Location location, Cancellation cancellation) {
        List<Option> options = stopwatch.time(
                Stage.GENERATE,
                () -> generator.optionsIfNeeded(
                        prediction.input(), prediction.rewrites(), location.place(), DEFAULT_OPTIONS, cancellation));
        boolean hasFix =
                !options.isEmpty() && (!location.flagged() || options.get(0).confidence() >= MIN_FLAGGED_FIX);
        return hasFix
                ? Optional.of(new Suggestion(location, withImports(options, prediction.input(), location.place())))
                : Optional.empty();
    }

    /** Up to {@code count} distinct options for any place, best first. */
    public List<Option> options(PredictionInput input, Place place, int count, Cancellation cancellation) {
        prepare(input.snapshot(), cancellation);
        Scope file = Scope.only(Set.of(place.path()));
        Rewrites rewrites = stopwatch.time(
                Stage.SEARCH, () -> Patterns.find(input, index.lookUp(cancellation), file, cancellation));
        return stopwatch.time(
                Stage.GENERATE,
                () -> withImports(generator.options(input, rewrites, place, count, cancellation), input, place));
    }

    private List<Option> withImports(List<Option> options, PredictionInput input, Place place) {
        Function<Term, Occurrences> names = index.lookUp(Cancellation.NEVER);
        return options.stream()
                .map(option -> new Option(
                        option.lines(), option.confidence(), Patterns.importsFor(input, names, place, option.lines())))
                .toList();
    }
}
