package dev.coedpilot.server.lsp.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts the client's stream into messages. LSP4J's own reader loses its place after a bad one, and has no size limit. */
public final class Frames {
    public static final int MAX_BYTES = 32 << 20;

    private static final Pattern LENGTH =
            Pattern.compile("Content-Length: *(\\d{1,18})\\s*$", Pattern.CASE_INSENSITIVE);
    private static final int MAX_HEADER_LINE = 200;

    /** How much is kept of each end of a message that is too large. */
    private static final int END_BYTES = 8192;

    private final InputStream in;

    /** @param body only its two ends if it is too large */
    record Frame(String body, boolean isTooLarge) {}

    Frames(InputStream in) {
        this.in = new BufferedInputStream(in);
    }

    /** Null at the end. After a length that was too short, the next header is found behind the rest of that body. */
    @Nullable
    Frame next() throws IOException {
        long length = 0;
        for (String line = line(); line != null; line = line()) {
            Matcher found = LENGTH.matcher(line);
            if (found.find()) {
                length = Long.parseLong(found.group(1));
            } else if (line.isBlank() && length > 0) {
                return length > MAX_BYTES ? new Frame(ends(length), true) : new Frame(text((int) length), false);
            }
        }
        return null;
    }

    /** The end of the next line; null at the end of the stream. */
    private @Nullable String line() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                return null;
            }
            line.append((char) next);
            if (line.length() > 2 * MAX_HEADER_LINE) {
                line.delete(0, MAX_HEADER_LINE);
            }
        }
        return line.toString();
    }

    private String ends(long length) throws IOException {
        String start = text(END_BYTES);
        // Standard input cannot seek, so skip would fail on it.
        for (long left = length - 2 * END_BYTES; left > 0; ) {
            int count = in.readNBytes((int) Math.min(left, END_BYTES)).length;
            left = count == 0 ? 0 : left - count;
        }
        return start + text(END_BYTES);
    }

    private String text(int bytes) throws IOException {
        return new String(in.readNBytes(bytes), UTF_8);
    }
}
