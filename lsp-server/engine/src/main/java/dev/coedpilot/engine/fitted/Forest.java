package dev.coedpilot.engine.fitted;

import java.util.List;

/**
 * Boosted decision trees that give a probability. The file's first line names the measures. Each further line is a
 * tree in pre-order: {@code measure<=bound} for a branch, with the measure's number, and a plain number for a leaf.
 */
public final class Forest implements Scorer {
    private final FittedFile file;
    private final List<String> names;
    private final int[] roots;

    /** By node; -1 for a leaf. The first child is the next node. */
    private final int[] measures;

    /** A branch's bound, or a leaf's share of the log-odds. */
    private final double[] numbers;

    private final int[] secondChildren;

    public Forest(FittedFile file) {
        this.file = file;
        List<List<String>> rows = file.rows();
        names = rows.get(0);
        List<String> nodes = rows.stream().skip(1).flatMap(List::stream).toList();
        roots = new int[rows.size() - 1];
        measures = new int[nodes.size()];
        numbers = new double[nodes.size()];
        secondChildren = new int[nodes.size()];
        int next = 0;
        for (int tree = 0; tree < roots.length; tree++) {
            roots[tree] = next;
            next = read(nodes, next);
        }
    }

    /** Returns the first node after the subtree. */
    private int read(List<String> nodes, int node) {
        String text = nodes.get(node);
        int split = text.indexOf("<=");
        measures[node] = split < 0 ? -1 : Integer.parseInt(text.substring(0, split));
        numbers[node] = Double.parseDouble(split < 0 ? text : text.substring(split + 2));
        if (split < 0) {
            return node + 1;
        }
        secondChildren[node] = read(nodes, node + 1);
        return read(nodes, secondChildren[node]);
    }

    @Override
    public double[] scores(List<Features> all) {
        return file.scores(names, all, this::probability);
    }

    private double probability(Features features, int[] positions) {
        double logOdds = 0;
        for (int root : roots) {
            int node = root;
            while (measures[node] >= 0) {
                node = features.value(positions[measures[node]]) <= numbers[node] ? node + 1 : secondChildren[node];
            }
            logOdds += numbers[node];
        }
        return 1 / (1 + Math.exp(-logOdds));
    }
}
