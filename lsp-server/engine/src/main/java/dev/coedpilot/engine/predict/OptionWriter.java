package dev.coedpilot.engine.predict;

import dev.coedpilot.engine.fix.ChangeSet;
import dev.coedpilot.engine.follow.FollowUp;
import dev.coedpilot.engine.follow.FollowUps;
import dev.coedpilot.engine.gate.Gate;
import dev.coedpilot.engine.gate.TextRater;
import dev.coedpilot.engine.generate.Candidate;
import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.generate.OptionGenerator;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.index.NameIndex.Occurrences;
import dev.coedpilot.engine.index.Term;
import dev.coedpilot.engine.pattern.Rewrites;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Conflicts;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the options for one input's places: a follower's texts or the generator's, as far as they pass the gate. */
final class OptionWriter {
    /** A flag's fix gets applied with little thought, so it must be right more often than this. */
    private static final double MIN_FLAGGED_FIX = 0.3;

    private final PredictionInput input;
    private final Rewrites rewrites;
    private final FollowUps followUps;
    private final Gate gate;
    private final TextRater rater;
    private final Cancellation cancellation;
    private final Map<String, Conflicts> conflicts = new HashMap<>();
    private boolean hasReadFlags;

    OptionWriter(
            PredictionInput input,
            Rewrites rewrites,
            FollowUps followUps,
            Function<Term, Occurrences> index,
            TextRater rater,
            Cancellation cancellation) {
        this.input = input;
        this.rewrites = rewrites;
        this.followUps = followUps;
        this.rater = rater;
        this.cancellation = cancellation;
        gate = new Gate(input, index, cancellation);
    }

    /** For a place that the user chose, where a text may also do what no edit did. */
    List<Option> options(OptionGenerator generator, Place place, int count) {
        List<Option> ruled = followersOptions(place);
        List<Candidate> candidates = generator.candidates(input, rewrites, place, count, cancellation).stream()
                .filter(each ->
                        ruled.stream().noneMatch(option -> option.lines().equals(each.lines())))
                .toList();
        double rest =
                Math.max(1 - ruled.stream().mapToDouble(Option::confidence).sum(), 0);
        return Stream.concat(
                        ruled.stream(),
                        rater.rate(passing(generator, place, candidates, count)).stream()
                                .map(option -> option.withConfidence(option.confidence() * rest)))
                .sorted(Comparator.comparingDouble(Option::confidence).reversed())
                .limit(count)
                .toList();
    }

    /** For a location of the list. It keeps its flag only with a text that is likely and whose names resolve. */
    Written write(OptionGenerator generator, Location location, int count) {
        Place place = location.place();
        if (location.flagged() && followUps.at(place).isPresent()) {
            readFlagsTogether(location.confidence());
        }
        List<Option> options = followersOptions(place);
        if (options.isEmpty()) {
            List<Candidate> candidates = generator.candidatesIfNeeded(input, rewrites, place, count, cancellation);
            options = rater.rate(passing(generator, place, candidates, count).stream()
                    .filter(Gate.Passed::isExplained)
                    .toList());
        }
        if (!location.flagged()) {
            return new Written(location, options);
        }
        List<Option> sound = options.stream()
                .dropWhile(option -> option.confidence() >= MIN_FLAGGED_FIX && !gate.resolves(place, option))
                .toList();
        return sound.isEmpty() || sound.get(0).confidence() < MIN_FLAGGED_FIX
                ? new Written(location.unflagged(), sound)
                : new Written(location, sound);
    }

    private void readFlagsTogether(double confidence) {
        if (!hasReadFlags) {
            hasReadFlags = true;
            gate.readTogether(followUps.all().stream()
                    .filter(each -> each.chance() >= Math.min(confidence, Tuning.DEFAULT_THRESHOLD)
                            && !each.options().isEmpty())
                    .collect(Collectors.toMap(
                            FollowUp::place, each -> each.options().get(0).lines())));
        }
    }

    private List<Option> followersOptions(Place place) {
        return followUps.at(place).stream()
                .flatMap(followUp -> followUp.options().stream())
                .flatMap(option -> gate.checked(place, option).stream())
                .filter(option -> staysOutOfConflicts(place, option))
                .toList();
    }

    private List<Gate.Passed> passing(OptionGenerator generator, Place place, List<Candidate> candidates, int count) {
        return gate.passing(place, candidates, count, generator.models().hasTransformer()).stream()
                .filter(passed -> staysOutOfConflicts(place, passed.option()))
                .toList();
    }

    /** With its imports. */
    private boolean staysOutOfConflicts(Place place, Option option) {
        Text text = input.snapshot().text(place.path());
        Conflicts inFile = conflicts.computeIfAbsent(place.path(), unused -> Conflicts.in(text));
        return ChangeSet.of(place, text, option)
                .filter(fix -> fix.files().get(0).withImports().stream().allMatch(inFile::allow))
                .isPresent();
    }
}
