package dev.coedpilot.engine.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Optional;

/** How a file's characters are stored. Encoding what was decoded gives back the same bytes. */
public enum Encoding {
    // In the order in which they are tried.
    UTF_8_WITH_BOM(UTF_8, "\uFEFF"),
    UTF_16_LITTLE_ENDIAN(UTF_16LE, "\uFEFF"),
    UTF_16_BIG_ENDIAN(UTF_16BE, "\uFEFF"),
    PLAIN_UTF_8(UTF_8, ""),
    /** Stands in for every other 8-bit encoding, as it can carry any byte unchanged. */
    LATIN_1(ISO_8859_1, "");

    private final Charset charset;
    private final String mark;

    Encoding(Charset charset, String mark) {
        this.charset = charset;
        this.mark = mark;
    }

    /** Empty if the bytes are not in this encoding. */
    Optional<String> decode(byte[] bytes) {
        byte[] markBytes = mark.getBytes(charset);
        if (!Arrays.equals(bytes, 0, Math.min(markBytes.length, bytes.length), markBytes, 0, markBytes.length)) {
            return Optional.empty();
        }
        try {
            return Optional.of(charset.newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString()
                    .substring(mark.length()));
        } catch (CharacterCodingException notThisEncoding) {
            return Optional.empty();
        }
    }

    boolean canEncode(String content) {
        return charset.newEncoder().canEncode(content);
    }

    byte[] encode(String content) {
        return (mark + content).getBytes(charset);
    }
}
