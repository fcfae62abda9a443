package dev.coedpilot.engine.fitted;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Named numbers about one thing. All features of one sort of thing have the same names, in the same order. */
public final class Features {
    /** Stands for a measure that does not apply. It is below any real one, so a tree can split it off. */
    private static final float MISSING = -9999;

    private final List<String> groups = new ArrayList<>();
    private final List<String> measures = new ArrayList<>();
    private float[] values = new float[32];
    private String group = "";

    /** Starts the names of the following measures. */
    public Features about(String subject) {
        group = subject;
        return this;
    }

    /** @param value NaN if the measure does not apply */
    public Features add(String measure, double value) {
        if (size() == values.length) {
            values = Arrays.copyOf(values, 2 * size());
        }
        values[size()] = Double.isNaN(value) ? MISSING : (float) value;
        groups.add(group);
        measures.add(measure);
        return this;
    }

    public Features add(String measure, long count) {
        return add(measure, (double) count);
    }

    public Features add(String measure, boolean value) {
        return add(measure, value ? 1 : 0);
    }

    public Features addAll(Features other) {
        for (int index = 0; index < other.size(); index++) {
            about(other.groups.get(index)).add(other.measures.get(index), other.values[index]);
        }
        return this;
    }

    public int size() {
        return measures.size();
    }

    /** As in {@code file.isTest}. */
    public List<String> names() {
        return IntStream.range(0, size())
                .mapToObj(index -> groups.get(index) + "." + measures.get(index))
                .toList();
    }

    public float value(int index) {
        return values[index];
    }
}
