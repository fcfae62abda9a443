package dev.coedpilot.bench.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.coedpilot.engine.model.Answer;
import dev.coedpilot.engine.model.LineOdds;
import dev.coedpilot.engine.model.Models;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Keeps the transformer's outputs in a folder, so that an experiment pays only for the calls that are new. */
final class ModelCache implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Map<String, String> outputs = new ConcurrentHashMap<>();
    private final String manifest;
    private final PrintWriter added;

    /** @param manifest that of the model pack, whose checksums tell one model's outputs from another's */
    ModelCache(Path folder, String manifest) throws IOException {
        this.manifest = manifest;
        Files.createDirectories(folder);
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.outputs")) {
            for (Path file : files) {
                // A run that was stopped may have left its last line cut.
                Files.readAllLines(file, ISO_8859_1).stream()
                        .map(line -> new String(line.getBytes(ISO_8859_1), UTF_8).split("\t", -1))
                        .filter(fields -> fields.length == 3)
                        .forEach(fields -> outputs.put(fields[0], fields[1]));
            }
        }
        added = new PrintWriter(Files.newBufferedWriter(Files.createTempFile(folder, "", ".outputs")), true);
    }

    /** @param onHit runs whenever an output comes from the cache */
    Models around(Models models, Runnable onHit) {
        return new Models(
                models.meter(),
                (prompt, window) -> List.of(cached(
                        List.of(prompt, window),
                        LineOdds[].class,
                        () -> models.lines().label(prompt, window).toArray(LineOdds[]::new),
                        onHit)),
                (question, count, cancellation) -> List.of(cached(
                        List.of(question, count),
                        Answer[].class,
                        () -> models.edits()
                                .answer(question, count, cancellation)
                                .toArray(Answer[]::new),
                        onHit)),
                (question, lines) -> cached(
                        List.of(question, lines),
                        Double.class,
                        () -> models.scorer().probability(question, lines),
                        onHit),
                models.dependencies());
    }

    private <T> T cached(List<Object> input, Class<T> type, Supplier<T> model, Runnable onHit) {
        try {
            String key = UUID.nameUUIDFromBytes(JSON.writeValueAsBytes(List.of(manifest, input)))
                    .toString();
            String known = outputs.get(key);
            if (known != null) {
                onHit.run();
                return JSON.readValue(known, type);
            }
            T output = model.get();
            String text = JSON.writeValueAsString(output);
            outputs.put(key, text);
            added.println(key + "\t" + text + "\t");
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        added.close();
    }
}
