package dev.coedpilot.engine.fitted;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The files are in the test resources. */
class ScorersTest {
    @ParameterizedTest
    @CsvSource({"1, 0, -0.5", "2, 0, -0.5", "3, 0, 1", "3, 9, 2.5", "NaN, 9, -0.5"})
    void aForestAddsOneLeafOfEachTreeAndTakesWhatIsMissingForLow(double size, double age, double logOdds) {
        assertThat(new Forest(new FittedFile("test-forest.txt")).scores(List.of(features(size, age)))[0])
                .isCloseTo(1 / (1 + Math.exp(-logOdds)), within(1e-9));
    }

    @Test
    void aPerceptronCutsOffNegativeValuesBetweenLayersOnly() {
        Perceptron network = new Perceptron(new FittedFile("test-perceptron.txt"));

        assertThat(network.scores(List.of(features(3, 1), features(0, 5)))).containsExactly(9.5, -14.5);
        assertThat(network.threshold()).isEqualTo(0.25);
    }

    @Test
    void aFileThatReadsAMeasureWhichIsGoneSaysSo() {
        List<Features> lacking = List.of(new Features().about("thing").add("size", 1));

        assertThatThrownBy(() -> new Forest(new FittedFile("test-forest.txt")).scores(lacking))
                .hasMessageContaining("must be fitted again", "thing.age");
    }

    /** In another order than the files name them, and with a measure that they do not read. */
    private static Features features(double size, double age) {
        return new Features().about("thing").add("age", age).add("other", 7).add("size", size);
    }
}
