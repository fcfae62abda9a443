package dev.coedpilot.bench.moments;

import dev.coedpilot.bench.git.Commit;
import dev.coedpilot.bench.git.CommitHunk;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.workspace.FileName;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;

/**
 * Draws an order in which a person might have made a commit's hunks. Git does not record it, so the weights are guesses:
 * people stay in a file and go down it, change a definition before its uses, and leave imports and tests for later.
 */
final class HunkOrder {
    private static final double SAME_FILE = 4;
    private static final double NEXT_IN_FILE = 3;
    private static final double DEFINITION = 4;
    private static final double AFTERTHOUGHT = 0.25;

    private HunkOrder() {}

    static Commit plausible(Commit commit) {
        Random random = commit.random("plausible");
        List<CommitHunk> left = new ArrayList<>(commit.hunks());
        List<CommitHunk> order = new ArrayList<>();
        while (!left.isEmpty()) {
            double[] weights = left.stream()
                    .mapToDouble(target -> ownWeight(target) * closeness(target, order, commit))
                    .toArray();
            order.add(left.remove(drawn(weights, random)));
        }
        return commit.inOrder(order);
    }

    private static double ownWeight(CommitHunk target) {
        return (target.lines().stream().anyMatch(Layout::isDeclaration) ? DEFINITION : 1)
                * (target.lines().stream().anyMatch(Layout::isImport) ? AFTERTHOUGHT : 1)
                * (FileName.isTest(target.place().path()) ? AFTERTHOUGHT : 1);
    }

    private static double closeness(CommitHunk target, List<CommitHunk> done, Commit commit) {
        if (done.isEmpty()
                || !done.get(done.size() - 1)
                        .place()
                        .path()
                        .equals(target.place().path())) {
            return 1;
        }
        boolean isNext = commit.hunks().indexOf(target) == commit.hunks().indexOf(done.get(done.size() - 1)) + 1;
        return SAME_FILE * (isNext ? NEXT_IN_FILE : 1);
    }

    private static int drawn(double[] weights, Random random) {
        double rest = random.nextDouble() * DoubleStream.of(weights).sum();
        int index = 0;
        while (index < weights.length - 1 && rest >= weights[index]) {
            rest -= weights[index++];
        }
        return index;
    }
}
