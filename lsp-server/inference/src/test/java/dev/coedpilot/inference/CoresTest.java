package dev.coedpilot.inference;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CoresTest {
    @ParameterizedTest
    @CsvSource({"2,0.1,2", "2,0.6,1", "2,2,1", "1,0,1", "2,-0.9,2", "4,1,3", "16,3,4", "16,15.9,1"})
    void takesTheFreeCoresUpToFour(int cores, double busy, int threads) {
        assertThat(Cores.threadsFor(cores, busy)).isEqualTo(threads);
    }
}
