package dev.coedpilot.engine.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Optional;

/** How a file's characters are stored. Encoding what was decoded gives back the same bytes. */
public final class Encoding {
    /** Stands in for an encoding that is not known, as it can carry any byte unchanged. */
    public static final Encoding LATIN_1 = new Encoding(ISO_8859_1, /* isKnown= */ false);

    /** Takes the place of bytes whose meaning is lost. No fix writes it. */
    public static final String UNREADABLE = "\uFFFD";

    private final Charset charset;
    private final boolean isKnown;

    private Encoding(Charset charset, boolean isKnown) {
        this.charset = charset;
        this.isKnown = isKnown;
    }

    public static Encoding of(Charset charset) {
        return new Encoding(charset, /* isKnown= */ true);
    }

    /** If not, only the ASCII characters of a text are what they seem. */
    public boolean isKnown() {
        return isKnown;
    }

    public Charset charset() {
        return charset;
    }

    /** Empty if the bytes are not valid in it, or would be written back as others that mean the same. */
    Optional<String> decode(byte[] bytes) {
        try {
            return Optional.of(
                            charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString())
                    .filter(content -> charset.equals(UTF_8) || Arrays.equals(encode(content), bytes));
        } catch (CharacterCodingException notThisEncoding) {
            return Optional.empty();
        }
    }

    /** Having a byte for a character is not enough: Shift-JIS writes a yen sign as a backslash. */
    public boolean canHold(String content) {
        return new String(encode(content), charset).equals(content);
    }

    byte[] encode(String content) {
        return content.getBytes(charset);
    }
}
