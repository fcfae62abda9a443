package dev.coedpilot.engine.coordinate;

import dev.coedpilot.engine.coordinate.Stopwatch.Stage;
import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.generate.OptionGenerator;
import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.index.Embeddings;
import dev.coedpilot.engine.index.NameIndex.Occurrences;
import dev.coedpilot.engine.index.ProjectIndex;
import dev.coedpilot.engine.index.Term;
import dev.coedpilot.engine.locate.Labels;
import dev.coedpilot.engine.locate.LineLocator;
import dev.coedpilot.engine.locate.Readings;
import dev.coedpilot.engine.model.DependencyModel;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.model.NoModel;
import dev.coedpilot.engine.pattern.Patterns;
import dev.coedpilot.engine.pattern.Rewrites;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.rank.Ranker;
import dev.coedpilot.engine.relevance.Relevance;
import dev.coedpilot.engine.shortlist.FileLocator;
import dev.coedpilot.engine.shortlist.LineScreen;
import dev.coedpilot.engine.shortlist.Shortlist;
import dev.coedpilot.engine.shortlist.Survey;
import dev.coedpilot.engine.shortlist.Traces;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the stages on a moment. For use by one thread at a time. */
public final class Predictor {
    /** How many options come with a suggestion. */
    public static final int DEFAULT_OPTIONS = 3;

    /** The scope of the whole project. */
    public static final Predicate<String> EVERYWHERE = path -> true;

    /** Few windows are shorter, so a shortlist cut by this still fills the budget. */
    private static final int SHORT_WINDOW_TOKENS = 70;

    /** A window with a smaller chance of holding a change than this over the budget is not read: 3% by default. */
    private static final double WORTH_TIMES_BUDGET = 84;

    /** A flag's fix gets applied with little thought, and one that is less likely than this is hardly ever right. */
    private static final double MIN_FLAGGED_FIX = 0.1;

    /** With nothing to check the screen, a flag takes this much. */
    private static final double THRESHOLD_WITHOUT_MODEL = 0.9;

    private final ProjectIndex index;
    private final FileLocator files = new FileLocator();
    private final LineScreen screen = LineScreen.fitted();
    private final DependencyModel dependencies;
    private final LineLocator locator;
    private final OptionGenerator generator;
    private final OptionGenerator rulesAlone = new OptionGenerator(NoModel.MODELS, (moment, place) -> List.of());
    private final Ranker ranker;
    private final EarlyFlags earlyFlags;
    private final int budget;
    private final boolean hasModel;
    private final Stopwatch stopwatch;
    /** A view asks for the list right after a round, and each request is followed by another round. */
    private @Nullable Prediction latest;

    public Predictor(Models models, Tuning tuning) {
        this(models, tuning, new ProjectIndex(new Embeddings()));
    }

    public Predictor(Models models, Tuning tuning, ProjectIndex index) {
        this(models, tuning, index, new Stopwatch());
    }

    /** @param models {@link NoModel#MODELS} for patterns alone */
    public Predictor(Models models, Tuning tuning, ProjectIndex index, Stopwatch stopwatch) {
        this.stopwatch = stopwatch;
        this.index = index;
        Models remembering = models.remembering();
        dependencies = models.dependencies();
        Relevance relevance = new Relevance(dependencies, index.embeddings());
        locator = new LineLocator(remembering, relevance);
        generator = new OptionGenerator(remembering, relevance);
        hasModel = !models.equals(NoModel.MODELS);
        ranker = hasModel
                ? Ranker.fitted(tuning.threshold())
                : Ranker.uncorrected(Math.max(tuning.threshold(), THRESHOLD_WITHOUT_MODEL));
        earlyFlags = new EarlyFlags(ranker.threshold());
        budget = tuning.budget();
    }

    /** Indexes ahead of time, which makes the first prediction faster. */
    public void prepare(Snapshot snapshot, Cancellation cancellation) {
        stopwatch.run(Stage.INDEX, () -> index.update(snapshot, cancellation));
    }

    /** @param scope the paths that may be searched */
    public Prediction predict(Moment moment, Predicate<String> scope, Cancellation cancellation) {
        prepare(moment.snapshot(), cancellation);
        if (!scope.equals(EVERYWHERE)) {
            return read(shortlist(moment, scope, cancellation), cancellation);
        }
        latest = latestFor(moment).orElseGet(() -> read(shortlist(moment, scope, cancellation), cancellation));
        return latest;
    }

    private Optional<Prediction> latestFor(Moment moment) {
        return Optional.ofNullable(latest)
                .filter(prediction -> prediction.moment().equals(moment));
    }

    private Shortlist shortlist(Moment moment, Predicate<String> scope, Cancellation cancellation) {
        Traces traces = stopwatch.time(Stage.CLUES, () -> Traces.of(moment, index, dependencies, cancellation));
        Survey survey = stopwatch.time(Stage.SURVEY, () -> new Survey(traces, files, scope, cancellation));
        cancellation.check();
        return stopwatch.time(
                Stage.SCREEN,
                () -> Shortlist.of(
                        survey, screen, hasModel ? budget / SHORT_WINDOW_TOKENS + 1 : 0, WORTH_TIMES_BUDGET / budget));
    }

    private Prediction read(Shortlist shortlist, Cancellation cancellation) {
        return read(plan(shortlist), shortlist, cancellation);
    }

    private Readings plan(Shortlist shortlist) {
        Moment moment = shortlist.survey().traces().moment();
        return stopwatch.time(Stage.LOCATE, () -> locator.plan(moment, shortlist.candidates(), budget));
    }

    private Prediction read(Readings readings, Shortlist shortlist, Cancellation cancellation) {
        return rank(shortlist, stopwatch.time(Stage.LOCATE, () -> readings.label(cancellation)));
    }

    private Prediction rank(Shortlist shortlist, Labels labels) {
        return stopwatch.time(Stage.RANK, () -> Prediction.of(shortlist, labels, ranker));
    }

    /** Best first. The stream is lazy, as each flagged location is checked for having a fix when it is reached. */
    public Stream<Location> locations(Moment moment, Predicate<String> scope, Cancellation cancellation) {
        Prediction prediction = predict(moment, scope, cancellation);
        return prediction.locations().stream()
                .filter(location -> !location.flagged()
                        || suggestion(prediction, location, cancellation).isPresent());
    }

    /** The wanted locations that have a fix, best first. The stream is lazy, as options take most of the time. */
    public Stream<Suggestion> suggestions(Moment moment, Predicate<Location> wanted, Cancellation cancellation) {
        Prediction prediction = predict(moment, EVERYWHERE, cancellation);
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
    public Stream<Suggestion> flags(Moment moment, Consumer<List<Suggestion>> early, Cancellation cancellation) {
        prepare(moment.snapshot(), cancellation);
        if (latestFor(moment).isPresent()) {
            early.accept(List.of());
        } else if (hasModel) {
            latest = readFlaggingEarly(shortlist(moment, EVERYWHERE, cancellation), early, cancellation);
        } else {
            predict(moment, EVERYWHERE, cancellation);
            early.accept(List.of());
        }
        return suggestions(moment, Location::flagged, cancellation);
    }

    private Prediction readFlaggingEarly(
            Shortlist shortlist, Consumer<List<Suggestion>> early, Cancellation cancellation) {
        Prediction unread = rank(shortlist, new Labels());
        early.accept(withRulesFixes(earlyFlags.beforeReading(unread), unread, cancellation));
        Readings readings = plan(shortlist);
        if (earlyFlags.mayGrow(unread)) {
            Prediction begun = read(readings.onlyTheBest(), shortlist, cancellation);
            early.accept(withRulesFixes(earlyFlags.whileReading(begun), begun, cancellation));
        }
        return read(readings, shortlist, cancellation);
    }

    private List<Suggestion> withRulesFixes(List<Location> flags, Prediction prediction, Cancellation cancellation) {
        List<Suggestion> fixed = new ArrayList<>();
        for (Location flag : flags) {
            List<Option> options = rulesAlone.optionsIfNeeded(
                    prediction.moment(), prediction.rewrites(), flag.place(), DEFAULT_OPTIONS, cancellation);
            if (!options.isEmpty()) {
                fixed.add(new Suggestion(flag, withImports(options, prediction.moment(), flag.place())));
            }
        }
        return fixed;
    }

    /** Empty if the location has no fix that is worth offering. */
    public Optional<Suggestion> suggestion(Prediction prediction, Location location, Cancellation cancellation) {
        List<Option> options = stopwatch.time(
                Stage.GENERATE,
                () -> generator.optionsIfNeeded(
                        prediction.moment(), prediction.rewrites(), location.place(), DEFAULT_OPTIONS, cancellation));
        boolean hasFix =
                !options.isEmpty() && (!location.flagged() || options.get(0).confidence() >= MIN_FLAGGED_FIX);
        return hasFix
                ? Optional.of(new Suggestion(location, withImports(options, prediction.moment(), location.place())))
                : Optional.empty();
    }

    /** Up to {@code count} distinct options for any place, best first. */
    public List<Option> options(Moment moment, Place place, int count, Cancellation cancellation) {
        prepare(moment.snapshot(), cancellation);
        Rewrites rewrites = stopwatch.time(
                Stage.SURVEY,
                () -> Patterns.find(moment, index.lookUp(cancellation), place.path()::equals, cancellation));
        return stopwatch.time(
                Stage.GENERATE,
                () -> withImports(generator.options(moment, rewrites, place, count, cancellation), moment, place));
    }

    private List<Option> withImports(List<Option> options, Moment moment, Place place) {
        Function<Term, Occurrences> names = index.lookUp(Cancellation.NEVER);
        return options.stream()
                .map(option -> new Option(
                        option.lines(), option.confidence(), Patterns.importsFor(moment, names, place, option.lines())))
                .toList();
    }
}
