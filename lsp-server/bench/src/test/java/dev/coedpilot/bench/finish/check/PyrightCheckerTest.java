package dev.coedpilot.bench.finish.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import org.junit.jupiter.api.Test;

class PyrightCheckerTest {
    @Test
    void errorsAndWarningsCountAndHintsDoNot() {
        String report = """
                {"kind": "full", "items": [
                  {"range": {"start": {"line": 3, "character": 4}}, "severity": 1, "code": "call", "message": "a"},
                  {"range": {"start": {"line": 5, "character": 0}}, "severity": 2, "message": "b"},
                  {"range": {"start": {"line": 7, "character": 0}}, "severity": 4, "message": "c"}]}
                """;

        assertThat(PyrightChecker.problems("cart.py", JsonParser.parseString(report)))
                .containsExactly(
                        new Problem(new Line("cart.py", 3), 4, "call", "a"),
                        new Problem(new Line("cart.py", 5), 0, "syntax", "b"));
    }
}
