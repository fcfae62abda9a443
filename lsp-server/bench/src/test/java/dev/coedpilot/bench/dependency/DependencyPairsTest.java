package dev.coedpilot.bench.dependency;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.bench.dependency.PairSampler.Example;
import dev.coedpilot.bench.dependency.References.Label;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DependencyPairsTest {
    private static final References REFERENCES = new References(List.of(
            "tax.py:1\trate\ttax.py:1",
            "cart.py:1\trate\ttax.py:1",
            "bill.py:1\trate\ttax.py:1",
            "bill.py:1\tfee\tunsampled.py:1",
            "loan.py:1\trate\t?"));

    @Test
    void onlyAUseDependsOnItsDeclaration() {
        assertThat(depends("cart.py", "tax.py")).isEqualTo(Label.YES);
        assertThat(depends("tax.py", "cart.py")).isEqualTo(Label.NO);
        assertThat(depends("cart.py", "bill.py")).isEqualTo(Label.NO);
    }

    @Test
    void anUnresolvedUseIsUnknownOnlyBesideADeclarationOfItsName() {
        assertThat(depends("loan.py", "tax.py")).isEqualTo(Label.UNKNOWN);
        assertThat(depends("loan.py", "cart.py")).isEqualTo(Label.NO);
    }

    @Test
    void piecesComeFromAnalysedFilesAndCarryTheirOwnLabels(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("tax.py"), "rate = 2\n");
        Files.writeString(folder.resolve("cart.py"), "print(rate)\n");
        Files.writeString(folder.resolve("bill.py"), "print(rate + fee)\n");
        Files.writeString(folder.resolve("unsampled.py"), "fee = rate\n");

        List<Example> examples = new PairSampler(folder, REFERENCES, new Random(0)).sample(100);

        assertThat(examples).hasSize(100).allSatisfy(example -> {
            List<String> first = example.pair().first();
            List<String> second = example.pair().second();
            assertThat(first).isNotEqualTo(second).doesNotContain("fee = rate");
            assertThat(example.firstOnSecond() == Label.YES).isEqualTo(second.contains("rate = 2"));
            assertThat(example.secondOnFirst() == Label.YES).isEqualTo(first.contains("rate = 2"));
        });
    }

    private static Label depends(String user, String provider) {
        return REFERENCES.depends(List.of(new Line(user, 0)), List.of(new Line(provider, 0)));
    }
}
