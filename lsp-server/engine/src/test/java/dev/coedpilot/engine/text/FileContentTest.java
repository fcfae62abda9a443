package dev.coedpilot.engine.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileContentTest {
    @ParameterizedTest
    @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "ISO-8859-1,false"})
    void readsAndWritesEachEncoding(Charset charset, boolean hasMark) {
        String mark = hasMark ? "\uFEFF" : "";
        FileContent file =
                FileContent.decode((mark + "café\r\nold").getBytes(charset)).orElseThrow();

        assertThat(file.text().lines()).containsExactly("café", "old");
        assertThat(file.replace(List.of(new Replacement(new LineRange(1, 2), List.of("naïve"))))
                        .bytes())
                .isEqualTo((mark + "café\r\nnaïve").getBytes(charset));
    }

    @Test
    void refusesACharacterThatTheEncodingLacks() {
        FileContent file = FileContent.decode("café\n".getBytes(ISO_8859_1)).orElseThrow();

        assertThat(file.canHold(List.of("→"))).isFalse();
        assertThatThrownBy(() -> file.replace(List.of(new Replacement(new LineRange(0, 1), List.of("→")))))
                .hasMessageContaining("LATIN_1");
    }

    @Test
    void aBinaryFileIsNoText() {
        assertThat(FileContent.decode(new byte[] {'P', 'K', 3, 4, 0, 0})).isEmpty();
    }

    @Property(seed = "1")
    void whateverDecodesEncodesToTheSameBytes(@ForAll byte[] bytes) {
        FileContent.decode(bytes).ifPresent(file -> assertThat(file.bytes()).isEqualTo(bytes));
    }
}
