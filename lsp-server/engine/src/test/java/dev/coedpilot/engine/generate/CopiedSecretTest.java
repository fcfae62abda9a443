package dev.coedpilot.engine.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.predict.Predictor;
import dev.coedpilot.engine.predict.Tuning;
import dev.coedpilot.engine.testing.Fixture;
import dev.coedpilot.engine.testing.MadeUp;
import dev.coedpilot.engine.text.Cancellation;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CopiedSecretTest {
    private final MadeUp madeUp = new MadeUp(1);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            settings_dev.py | settings_prod.py | settings_example.py | API_KEY = "§"
            dev.properties  | prod.properties  | example.properties  | db.password=§
            secrets.py      | secrets_prod.py  | settings_example.py | SHOP = "§"
            """)
    void aValueThatWasTypedTwiceIsOfferedForAThirdFileUnlessItIsASecret(
            String first, String second, String third, String form) {
        String edited = "-" + form.replace("§", "changeme") + "\n+" + form + "\n";
        String project = "== " + first + "\n" + edited + "== " + second + "\n" + edited + "== " + third + "\n "
                + form.replace("§", "changeme") + "\n";

        assertThat(offered(project.replace("§", "${VAULT}"))).contains(form.replace("§", "${VAULT}"));
        for (String secret : List.of(madeUp.token(), madeUp.password())) {
            assertThat(offered(project.replace("§", secret))).noneMatch(line -> line.contains(secret));
        }
    }

    @Test
    void aFixMayKeepTheSecretOfItsLine() {
        String line = "connect(password=\"" + madeUp.password() + "\")";

        assertThat(offered("== a.py\n-def connect(password):\n+def open_link(password):\n== b.py\n " + line + "\n"))
                .contains(line.replace("connect", "open_link"));
    }

    private static List<String> offered(String project) {
        return new Predictor(Models.none(), Tuning.DEFAULT)
                .suggestions(Fixture.of(project).input(), location -> true, Cancellation.NEVER)
                .flatMap(suggestion -> suggestion.options().stream())
                .flatMap(option -> option.lines().stream())
                .toList();
    }
}
