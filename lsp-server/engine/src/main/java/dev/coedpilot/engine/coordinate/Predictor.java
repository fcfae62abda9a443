package dev.coedpilot.engine.coordinate;

import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.generate.OptionGenerator;
import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.index.NameIndex;
import dev.coedpilot.engine.locate.Finding;
import dev.coedpilot.engine.locate.LineLocator;
import dev.coedpilot.engine.locate.Place;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.rank.Ranker;
import dev.coedpilot.engine.shortlist.Shortlist;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Runs the stages on a moment. For use by one thread at a time. */
public final class Predictor {
    /** How many options come with a suggestion. */
    public static final int DEFAULT_OPTIONS = 3;

    /** Few windows are shorter, so a shortlist cut by this still fills the budget. */
    private static final int SHORT_WINDOW_TOKENS = 40;

    /** A flag's fix gets applied with little thought, and one that is less likely than this is hardly ever right. */
    private static final double MIN_FLAGGED_FIX = 0.1;

    private final NameIndex index = new NameIndex();
    private final LineLocator locator;
    private final OptionGenerator generator;
    private final Tuning tuning;

    public Predictor(Models models, Tuning tuning) {
        Models remembering = models.remembering();
        this.locator = new LineLocator(remembering);
        this.generator = new OptionGenerator(remembering);
        this.tuning = tuning;
    }

    /** Indexes ahead of time, which makes the first prediction faster. */
    public void prepare(Snapshot snapshot, Cancellation cancellation) {
        index.update(snapshot, cancellation);
    }

    /**
     * Best first. The stream is lazy, as each flagged location is checked for having a fix when it is reached.
     *
     * @param scope the paths that may be searched
     */
    public Stream<Location> locations(Moment moment, Predicate<String> scope, Cancellation cancellation) {
        return ranked(moment, scope, cancellation).stream()
                .filter(location -> !location.flagged()
                        || suggestion(moment, location, cancellation).isPresent());
    }

    /** The wanted locations that have a fix, best first. The stream is lazy, as options take most of the time. */
    public Stream<Suggestion> suggestions(Moment moment, Predicate<Location> wanted, Cancellation cancellation) {
        return ranked(moment, path -> true, cancellation).stream()
                .filter(wanted)
                .flatMap(location -> suggestion(moment, location, cancellation).stream());
    }

    /** Up to {@code count} distinct options for any place, best first. */
    public List<Option> options(Moment moment, Place place, int count, Cancellation cancellation) {
        return generator.options(moment, place, count, cancellation);
    }

    private List<Location> ranked(Moment moment, Predicate<String> scope, Cancellation cancellation) {
        index.update(moment.snapshot(), cancellation);
        Shortlist shortlist =
                Shortlist.of(moment, index, scope, tuning.budget() / SHORT_WINDOW_TOKENS + 1, cancellation);
        List<Finding> findings = locator.locate(moment, shortlist.candidates(), tuning.budget(), cancellation);
        return Ranker.rank(findings, moment, shortlist.leads(), tuning.threshold());
    }

    private Optional<Suggestion> suggestion(Moment moment, Location location, Cancellation cancellation) {
        List<Option> options = generator.optionsIfNeeded(moment, location.place(), DEFAULT_OPTIONS, cancellation);
        boolean hasFix =
                !options.isEmpty() && (!location.flagged() || options.get(0).confidence() >= MIN_FLAGGED_FIX);
        return hasFix ? Optional.of(new Suggestion(location, options)) : Optional.empty();
    }
}
