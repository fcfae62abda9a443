package dev.coedpilot.engine.fitted;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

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

    /** For each wanted name, where the evidence has it. */
    int[] positions(List<String> wanted, Evidence evidence) {
        List<String> names = evidence.names();
        List<String> lacking =
                wanted.stream().filter(measure -> !names.contains(measure)).toList();
        if (!lacking.isEmpty()) {
            throw new IllegalStateException("fitted/" + name + " must be fitted again, as it reads " + lacking);
        }
        return wanted.stream().mapToInt(names::indexOf).toArray();
    }
}
