package dev.coedpilot.engine.fitted;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Fully connected layers with ReLU between them and one output, which is a linear function if there is one layer. The
 * file's first line names the measures, and its second is the threshold for the output. Each further line is a layer:
 * for each of its units, the bias and then the weights.
 */
public final class Perceptron implements Scorer {
    private final FittedFile file;
    private final List<String> names;
    private final double threshold;
    private final List<double[]> layers;

    public Perceptron(FittedFile file) {
        this.file = file;
        List<List<String>> rows = file.rows();
        names = rows.get(0);
        threshold = Double.parseDouble(rows.get(1).get(0));
        layers = rows.stream()
                .skip(2)
                .map(row -> row.stream().mapToDouble(Double::parseDouble).toArray())
                .toList();
    }

    public double threshold() {
        return threshold;
    }

    @Override
    public double[] scores(List<Features> all) {
        return file.scores(names, all, this::output);
    }

    private double output(Features features, int[] positions) {
        double[] values = IntStream.of(positions).mapToDouble(features::value).toArray();
        for (int layer = 0; layer < layers.size(); layer++) {
            double[] weights = layers.get(layer);
            int width = values.length + 1;
            double[] next = new double[weights.length / width];
            for (int unit = 0; unit < next.length; unit++) {
                double sum = weights[unit * width];
                for (int input = 0; input < values.length; input++) {
                    sum += weights[unit * width + 1 + input] * values[input];
                }
                next[unit] = layer == layers.size() - 1 ? sum : Math.max(sum, 0);
            }
            values = next;
        }
        return values[0];
    }
}
