package dev.coedpilot.bench.examples;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.bench.git.Clone;
import dev.coedpilot.bench.git.Commit;
import dev.coedpilot.bench.git.CommitHunk;
import dev.coedpilot.bench.git.CommitSource;
import dev.coedpilot.bench.git.CommitSource.Wanted;
import dev.coedpilot.bench.git.PartialCommit;
import dev.coedpilot.engine.text.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;

/** Chooses commits for fitting, and the states within them, to be more like what users do than a plain replay is. */
final class TrainingCommits {
    /** More than the benchmark's, or a pattern that fits many places would seem never to be followed through. */
    private static final int MAX_HUNKS = 200;

    private static final int MAX_STEPS = 4;

    /** Following suggestions takes a prediction for every hunk. */
    private static final int MAX_FOLLOWED_HUNKS = 15;

    /** Users do not work from the top of the first file down, describe every change, or do one thing at a time. */
    private static final double SHUFFLED = 0.35;

    private static final double FOLLOWING = 0.5;
    private static final double DESCRIBED = 0.2;
    private static final double MIXED = 0.1;

    private static final int MAX_DECLARATION_HUNK_LINES = 3;

    private TrainingCommits() {}

    /**
     * Some commits as they come, and some that start with a changed declaration, which is rare in history and common in
     * an editor. Those are chosen by their first hunk alone, so what follows it is as likely as ever.
     */
    static List<Commit> pick(CommitSource source, List<Clone> clones, int declarations) {
        return clones.stream()
                .flatMap(clone -> Stream.concat(
                        source.pick(List.of(clone), new Wanted(1, MAX_HUNKS, MIXED, commit -> true)).stream()
                                .map(TrainingCommits::ordered),
                        source
                                .pick(
                                        List.of(clone),
                                        new Wanted(
                                                1,
                                                MAX_HUNKS,
                                                0,
                                                commit -> declaration(commit).isPresent()),
                                        declarations)
                                .stream()
                                .map(commit -> ordered(commit)
                                        .startingAt(declaration(commit).orElseThrow()))))
                .toList();
    }

    private static Commit ordered(Commit commit) {
        Random random = commit.random("variety");
        Commit ordered = random.nextDouble() < SHUFFLED ? commit.shuffled() : commit;
        return random.nextDouble() < DESCRIBED ? ordered : ordered.describedAs("");
    }

    /** A short hunk that renames a function or a type, or changes the number of its parameters. */
    private static Optional<CommitHunk> declaration(Commit commit) {
        return commit.hunks().stream()
                .filter(hunk -> {
                    List<String> old = requireNonNull(
                                    commit.files().get(hunk.place().path()))
                            .lines(hunk.place().range());
                    List<String> before = outlines(old);
                    List<String> after = outlines(hunk.lines());
                    return Math.max(old.size(), hunk.lines().size()) <= MAX_DECLARATION_HUNK_LINES
                            && !before.isEmpty()
                            && !after.isEmpty()
                            && !before.equals(after);
                })
                .findFirst();
    }

    /** For each declaration, the word before its list or its body, and its commas. */
    private static List<String> outlines(List<String> lines) {
        return lines.stream()
                .filter(Layout::isDeclaration)
                .map(line -> line.replaceFirst("^func \\(.*?\\)", "").replaceFirst("^.*?(\\w+) ?[(:{]", "$1;"))
                .map(line -> line.replaceFirst(";.*", "") + line.replaceAll("[^,]", "") + line.contains(";)"))
                .toList();
    }

    /** Whether its user takes the best right suggestion each time, which leaves the wrong ones standing. */
    static boolean followsSuggestions(Commit commit) {
        return commit.hunks().size() <= MAX_FOLLOWED_HUNKS
                && commit.random("user").nextDouble() < FOLLOWING;
    }

    /** The first step, and about three of the later ones. The last has nothing left to do. */
    static List<PartialCommit> samples(Commit commit) {
        Random random = commit.random("steps");
        int steps = commit.hunks().size();
        double share = Math.min(1, (MAX_STEPS - 1.0) / (steps - 1));
        List<PartialCommit> samples = new ArrayList<>();
        PartialCommit partial = PartialCommit.start(commit);
        samples.add(partial);
        for (int step = 2; step <= steps; step++) {
            partial = partial.after(partial.pending().get(0));
            if (random.nextDouble() < share) {
                samples.add(partial);
            }
        }
        return samples;
    }
}
