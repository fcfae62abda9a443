package dev.coedpilot.engine.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileContentTest {
    @ParameterizedTest
    @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "windows-1252,false"})
    void readsAndWritesEachEncoding(Charset charset, boolean hasMark) {
        String mark = hasMark ? "\uFEFF" : "";
        FileContent file = FileContent.decode((mark + "café\r\nold").getBytes(charset), hasMark ? ISO_8859_1 : charset)
                .orElseThrow();

        assertThat(file.encoding().isKnown()).isTrue();
        assertThat(file.text().lines()).containsExactly("café", "old");
        assertThat(file.replace(List.of(new Replacement(new LineRange(1, 2), List.of("naïve"))))
                        .bytes())
                .isEqualTo((mark + "café\r\nnaïve").getBytes(charset));
    }

    @Test
    void refusesACharacterThatTheEncodingLacks() {
        FileContent file = FileContent.decode("café\n".getBytes(ISO_8859_1)).orElseThrow();

        assertThat(file.encoding().canHold("→")).isFalse();
        assertThatThrownBy(() -> file.replace(List.of(new Replacement(new LineRange(0, 1), List.of("→")))))
                .hasMessageContaining("ISO-8859-1");
    }

    /** Invalid, invalid after a mark, a second spelling of a character, and valid both as UTF-8 and as configured. */
    @ParameterizedTest
    @CsvSource({"UTF-8,e9", "windows-1252,efbbbfe9", "windows-31j,ed40", "windows-1252,c3a9"})
    void anUnknownEncodingKeepsEveryByteAndTheMarkAtTheTop(Charset configured, String hex) {
        FileContent file =
                FileContent.decode(HexFormat.of().parseHex(hex), configured).orElseThrow();

        assertThat(file.encoding().isKnown()).isFalse();
        assertThat(file.replace(List.of(new Replacement(LineRange.gapBefore(0), List.of("a"))))
                        .bytes())
                .isEqualTo(HexFormat.of().parseHex(hex.replaceFirst("^(efbbbf)?", "$1610a")));
    }

    @Test
    void aCharacterThatWouldComeBackAsAnotherIsNotHeld() {
        assertThat(Encoding.of(Charset.forName("Shift_JIS")).canHold("¥")).isFalse();
    }

    @Test
    void aBinaryFileIsNoText() {
        assertThat(FileContent.decode(new byte[] {'P', 'K', 3, 4, 0, 0})).isEmpty();
    }

    @Property(seed = "1")
    void whateverDecodesEncodesToTheSameBytes(@ForAll byte[] bytes) {
        Stream.of("UTF-8", "Shift_JIS", "windows-31j", "windows-1252", "GBK", "ISO-2022-JP", "UTF-16")
                .flatMap(name -> FileContent.decode(bytes, Charset.forName(name)).stream())
                .forEach(file -> assertThat(file.bytes()).isEqualTo(bytes));
    }
}
