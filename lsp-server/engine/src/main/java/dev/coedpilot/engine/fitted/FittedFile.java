package dev.coedpilot.engine.fitted;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.ToDoubleBiFunction;

/** A file of {@code models/fitted}, which the build puts on the class path. */
public record FittedFile(String name) {
    public byte[] bytes() {
        try (InputStream in = FittedFile.class.getResourceAsStream("/fitted/" + name)) {
            if (in == null) {
                throw new IllegalStateException("this build lacks fitted/" + name);
            }
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each line's words. */
    List<List<String>> rows() {
        return new String(bytes(), UTF_8)
                .lines()
                .map(line -> List.of(line.split(" ", -1)))
                .toList();
    }

    /** Applies a function to the features of each thing, with the positions of the wanted ones. */
    double[] scores(List<String> wanted, List<Features> all, ToDoubleBiFunction<Features, int[]> function) {
        if (all.isEmpty()) {
            return new double[0];
        }
        int[] positions = positions(wanted, all.get(0));
        return all.stream()
                .mapToDouble(features -> function.applyAsDouble(features, positions))
                .toArray();
    }

    private int[] positions(List<String> wanted, Features features) {
        List<String> names = features.names();
        List<String> lacking =
                wanted.stream().filter(measure -> !names.contains(measure)).toList();
        if (!lacking.isEmpty()) {
            throw new IllegalStateException("fitted/" + name + " must be fitted again, as it reads " + lacking);
        }
        return wanted.stream().mapToInt(names::indexOf).toArray();
    }
}
