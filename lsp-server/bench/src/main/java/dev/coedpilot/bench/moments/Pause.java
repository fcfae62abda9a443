package dev.coedpilot.bench.moments;

import dev.coedpilot.bench.git.Commit;
import dev.coedpilot.bench.git.PartialCommit;
import dev.coedpilot.engine.history.History;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A point in the making of a commit at which the product could be asked. */
record Pause(Kind kind, PartialCommit partial) {
    private static final double OPENED = 0.05;
    private static final double INTERRUPTED = 0.3;
    private static final int MIN_HUNKS_TO_HIDE_ONE = 3;

    enum Kind {
        /** Nothing is done yet, so the description is all there is to go by. */
        OPENING,
        STEP,
        HALF_TYPED,
        /** All is done but a random hunk, as the paper measures. */
        HIDDEN,
        FINISHED
    }

    static List<Pause> in(Commit commit) {
        Random random = commit.random("pauses");
        int hunks = commit.hunks().size();
        PartialCommit opening = new PartialCommit(commit.project().get(), History.EMPTY, commit.hunks());
        List<PartialCommit> steps = Stream.iterate(
                        PartialCommit.start(commit),
                        step -> step.after(step.pending().get(0)))
                .limit(hunks)
                .toList();
        List<Pause> pauses = new ArrayList<>();
        if (hunks == 1 || random.nextDouble() < OPENED) {
            pauses.add(new Pause(Kind.OPENING, opening));
        }
        if (hunks > 1) {
            IntStream.of(0, random.nextInt(hunks - 1))
                    .distinct()
                    .forEach(step -> pauses.add(new Pause(Kind.STEP, steps.get(step))));
        }
        if (random.nextDouble() < INTERRUPTED) {
            int done = random.nextInt(hunks);
            HalfTyped.from(done == 0 ? opening : steps.get(done - 1), random)
                    .ifPresent(partial -> pauses.add(new Pause(Kind.HALF_TYPED, partial)));
        }
        if (hunks >= MIN_HUNKS_TO_HIDE_ONE) {
            pauses.add(new Pause(
                    Kind.HIDDEN,
                    PartialCommit.allBut(
                            commit.unmixed(), commit.shuffled().hunks().get(0))));
        }
        pauses.add(new Pause(Kind.FINISHED, steps.get(hunks - 1)));
        return pauses;
    }
}
