package dev.coedpilot.server.review;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.coedpilot.engine.workspace.BadInputException;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Reads a stream with one JSON object on each line, so that a bad line costs only itself. */
public final class JsonLines {
    private static final int MAX_LINE_BYTES = 16 << 20;

    /** Empty objects would take 30 times their size in memory. */
    private static final int MAX_TOKENS = 2_000_000;

    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxTokenCount(MAX_TOKENS)
                            .build())
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private JsonLines() {}

    /** @param number from 1 */
    public record Line(int number, ByteArrayOutputStream bytes) {
        /** @throws BadInputException if it holds no object */
        public Fields fields() {
            if (bytes.size() > MAX_LINE_BYTES) {
                throw new BadInputException("it is over " + (MAX_LINE_BYTES >> 20) + " MB");
            }
            try {
                return new Fields(JSON.readTree(bytes.toByteArray()));
            } catch (StreamConstraintsException e) {
                throw new BadInputException("it has too many values, or one that is too long or too deeply nested", e);
            } catch (IOException e) {
                throw new BadInputException("it is not valid JSON in UTF-8", e);
            }
        }
    }

    /** Hands over each line as soon as it has come, but for the blank ones. */
    public static void read(InputStream stream, Consumer<Line> each) throws IOException {
        InputStream in = new BufferedInputStream(stream);
        int next = 0;
        for (int number = 1; next >= 0; number++) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            boolean isBlank = true;
            for (next = in.read(); next >= 0 && next != '\n'; next = in.read()) {
                isBlank &= Character.isWhitespace(next);
                if (bytes.size() <= MAX_LINE_BYTES) {
                    bytes.write(next);
                }
            }
            if (!isBlank) {
                each.accept(new Line(number, bytes));
            }
        }
    }

    /** @throws BadInputException if it cannot be read */
    public static void read(Path file, Consumer<Line> each) {
        try (InputStream in = Files.newInputStream(file)) {
            read(in, each);
        } catch (IOException e) {
            throw FileFaults.of("read", file, e);
        }
    }
}
