package dev.coedpilot.engine.shortlist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.testing.Fixture;
import dev.coedpilot.engine.testing.Surveys;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** On the fitted weights and embeddings. */
class FileLocatorTest {
    @Test
    void choosesTheFileAboutTheSameThingsAndNotTheOther() {
        Moment moment = Fixture.of("""
                        == net/client.py
                        -    sock.connect(host, timeout=connect_timeout)
                        +    sock.connect(host, timeout=connect_timeout or DEFAULT_TIMEOUT)
                        == tests/pool.py
                             sock.connect(other_host, timeout=connect_timeout)
                        == paint/colour.py
                             red, green, blue = palette.pick(pixel)
                        """).moment();
        FileLocator locator = new FileLocator();

        Map<String, Double> scores =
                locator.scores(Surveys.traces(moment), List.of("tests/pool.py", "paint/colour.py"));

        assertThat(scores.get("tests/pool.py")).isGreaterThan(locator.threshold());
        assertThat(scores.get("paint/colour.py")).isLessThan(locator.threshold());
    }

    @Test
    void evidenceDoesNotDependOnWhereTheProjectLies() {
        String project = "== ROOTsrc/a.py\n-old()\n+new()\n== ROOTsrc/b.py\n old()\n== ROOTtests/c.py\n old()\n";
        Function<String, List<List<Float>>> evidenceUnder = root -> {
            Survey survey = Surveys.of(Fixture.of(project.replace("ROOT", root)).moment());
            return survey.evidence(survey.seeds()).stream()
                    .map(row ->
                            IntStream.range(0, row.size()).mapToObj(row::value).toList())
                    .toList();
        };

        assertThat(evidenceUnder.apply("/home/test/vendor/shop/")).isNotEmpty().isEqualTo(evidenceUnder.apply(""));
    }
}
