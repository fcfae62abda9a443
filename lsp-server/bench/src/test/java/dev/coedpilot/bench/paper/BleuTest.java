package dev.coedpilot.bench.paper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BleuTest {
    @ParameterizedTest
    @CsvSource({"a.b(c), A . b ( c ), 100", "x y, a b, 0", "a b c x, a b c d, 65.8", "a b, a b c d, 51.3", "'', '', 100"
    })
    void ignoresCaseAndSpacesAndPunishesBrevity(String written, String reference, double bleu) {
        assertThat(Bleu.of(List.of(written), List.of(reference))).isCloseTo(bleu, within(0.05));
    }
}
