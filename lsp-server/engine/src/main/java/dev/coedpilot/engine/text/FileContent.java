package dev.coedpilot.engine.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A text file as it is stored.
 *
 * @param mark the byte order mark, as the encoding reads it; empty if there is none
 */
public record FileContent(Encoding encoding, String mark, RawText raw) {
    private static final String MARK = "\uFEFF";

    public FileContent(Encoding encoding, RawText raw) {
        this(encoding, "", raw);
    }

    /** For a file to which no setting applies. */
    public static Optional<FileContent> decode(byte[] bytes) {
        return decode(bytes, UTF_8);
    }

    /**
     * Empty for a binary file.
     *
     * @param configured the charset of a file without a byte order mark
     */
    public static Optional<FileContent> decode(byte[] bytes, Charset configured) {
        Optional<Charset> marked = Stream.of(UTF_8, UTF_16LE, UTF_16BE)
                .filter(charset -> startsWith(bytes, MARK.getBytes(charset)))
                .findFirst();
        Optional<FileContent> known = marked.isEmpty() && !configured.equals(UTF_8) && isUtf8BeyondAscii(bytes)
                ? Optional.empty()
                : read(bytes, Encoding.of(marked.orElse(configured)), marked.isPresent() ? MARK : "");
        return known.or(() -> read(
                        bytes,
                        Encoding.LATIN_1,
                        marked.map(charset -> new String(MARK.getBytes(charset), ISO_8859_1))
                                .orElse("")))
                .filter(file -> file.raw.content().indexOf('\0') < 0);
    }

    private static Optional<FileContent> read(byte[] bytes, Encoding encoding, String mark) {
        return encoding.decode(bytes)
                .map(content -> new FileContent(encoding, mark, new RawText(content.substring(mark.length()))));
    }

    private static boolean startsWith(byte[] bytes, byte[] start) {
        return Arrays.equals(bytes, 0, Math.min(start.length, bytes.length), start, 0, start.length);
    }

    /** Such a file mostly is valid in an older charset too, and then nothing says which of the two it is in. */
    private static boolean isUtf8BeyondAscii(byte[] bytes) {
        return Encoding.of(UTF_8)
                .decode(bytes)
                .filter(content -> content.length() < bytes.length)
                .isPresent();
    }

    public Text text() {
        return raw.text();
    }

    public FileContent replace(List<Replacement> replacements) {
        if (!replacements.stream().flatMap(each -> each.lines().stream()).allMatch(encoding::canHold)) {
            throw new IllegalArgumentException("the new text has a character that " + encoding.charset() + " lacks");
        }
        return new FileContent(encoding, mark, raw.replace(replacements));
    }

    public byte[] bytes() {
        return encoding.encode(mark + raw.content());
    }
}
