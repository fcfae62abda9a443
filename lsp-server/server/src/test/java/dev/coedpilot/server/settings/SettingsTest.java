package dev.coedpilot.server.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonParser;
import dev.coedpilot.engine.coordinate.Tuning;
import dev.coedpilot.engine.workspace.BadInputException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    private static final Settings FLAGS = new Settings(Path.of("pack"), new Tuning(0.8, 1000));

    @Test
    void anEditorOverridesOnlyWhatItNames() {
        assertThat(with("{threshold: 0.5, budget: null, later: 1}"))
                .isEqualTo(new Settings(Path.of("pack"), new Tuning(0.5, 1000)));
        assertThat(with("{'coedpilot.budget': 7}").tuning().budget()).isEqualTo(7);
        assertThat(with("{coedpilot: {model: other, budget: 50}}"))
                .isEqualTo(new Settings(Path.of("other"), new Tuning(0.8, 50)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {threshold: high} | threshold must be a number, not "high"
            {threshold: 90}   | threshold must be from 0 to 1
            {budget: 1e30}    | budget must be from 1
            {model: []}       | model must be a path
            """)
    void namesABadValue(String json, String cause) {
        assertThatThrownBy(() -> with(json))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
    }

    private static Settings with(String json) {
        return FLAGS.overriddenBy(JsonParser.parseString(json).getAsJsonObject());
    }
}
