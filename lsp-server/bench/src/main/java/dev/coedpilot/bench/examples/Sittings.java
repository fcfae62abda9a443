package dev.coedpilot.bench.examples;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.bench.git.Clone;
import dev.coedpilot.bench.git.Commit;
import dev.coedpilot.bench.git.CommitSource;
import dev.coedpilot.bench.git.CommitSource.Wanted;
import dev.coedpilot.bench.git.Progress;
import dev.coedpilot.bench.git.Target;
import dev.coedpilot.engine.text.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;

/** Chooses commits for fitting, and the moments in them, to be more like what users do than a plain replay is. */
final class Sittings {
    /** More than the benchmark's, or a pattern that fits many places would seem never to be followed through. */
    private static final int MAX_HUNKS = 30;

    private static final int MAX_STEPS = 4;

    /** Users do not work from the top of the first file down, describe every change, or do one thing at a time. */
    private static final double SHUFFLED = 0.5;

    private static final double FOLLOWING = 0.5;
    private static final double DESCRIBED = 0.2;
    private static final double MIXED = 0.1;

    private static final int MAX_HEADING_HUNK_LINES = 3;

    private Sittings() {}

    /**
     * Some commits as they come, and some that start with a changed heading, which is rare in history and common in an
     * editor. Those are chosen by their first hunk alone, so what follows it is as likely as ever.
     */
    static List<Commit> pick(CommitSource source, List<Clone> clones, int headings) {
        return clones.stream()
                .flatMap(clone -> Stream.concat(
                        source.pick(List.of(clone), new Wanted(1, MAX_HUNKS, MIXED, commit -> true)).stream()
                                .map(Sittings::ordered),
                        source
                                .pick(
                                        List.of(clone),
                                        new Wanted(
                                                1,
                                                MAX_HUNKS,
                                                0,
                                                commit -> heading(commit).isPresent()),
                                        headings)
                                .stream()
                                .map(commit -> ordered(commit)
                                        .startingAt(heading(commit).orElseThrow()))))
                .toList();
    }

    private static Commit ordered(Commit commit) {
        Random random = commit.random("variety");
        Commit ordered = random.nextDouble() < SHUFFLED ? commit.shuffled() : commit;
        return random.nextDouble() < DESCRIBED ? ordered : ordered.describedAs("");
    }

    /** A short hunk that renames a function or a type, or changes the number of its parameters. */
    private static Optional<Target> heading(Commit commit) {
        return commit.targets().stream()
                .filter(target -> {
                    List<String> old = requireNonNull(
                                    commit.files().get(target.place().path()))
                            .lines(target.place().range());
                    List<String> before = outlines(old);
                    List<String> after = outlines(target.lines());
                    return Math.max(old.size(), target.lines().size()) <= MAX_HEADING_HUNK_LINES
                            && !before.isEmpty()
                            && !after.isEmpty()
                            && !before.equals(after);
                })
                .findFirst();
    }

    /** For each heading, the word before its list or its body, and its commas. */
    private static List<String> outlines(List<String> lines) {
        return lines.stream()
                .filter(Layout::isHeading)
                .map(line -> line.replaceFirst("^func \\(.*?\\)", "").replaceFirst("^.*?(\\w+) ?[(:{]", "$1;"))
                .map(line -> line.replaceFirst(";.*", "") + line.replaceAll("[^,]", "") + line.contains(";)"))
                .toList();
    }

    /** Whether its user takes the best right suggestion each time, which leaves the wrong ones standing. */
    static boolean followsSuggestions(Commit commit) {
        return commit.random("user").nextDouble() < FOLLOWING;
    }

    /** The first step, and about three of the later ones. The last has nothing left to do. */
    static List<Progress> samples(Commit commit) {
        Random random = commit.random("steps");
        int steps = commit.targets().size();
        double share = Math.min(1, (MAX_STEPS - 1.0) / (steps - 1));
        List<Progress> samples = new ArrayList<>();
        Progress progress = Progress.start(commit);
        samples.add(progress);
        for (int step = 2; step <= steps; step++) {
            progress = progress.after(progress.pending().get(0));
            if (random.nextDouble() < share) {
                samples.add(progress);
            }
        }
        return samples;
    }
}
