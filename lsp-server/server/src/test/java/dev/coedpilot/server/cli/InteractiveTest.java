package dev.coedpilot.server.cli;

import static dev.coedpilot.server.cli.Shop.NEWS;
import static dev.coedpilot.server.cli.Shop.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.testing.Folder;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InteractiveTest {
    @TempDir
    Path root;

    private Shop shop;
    private Folder folder;

    @BeforeEach
    void commitTheShop() {
        shop = Shop.in(root);
        folder = shop.folder();
    }

    @Test
    void writesOnlyWhatIsAccepted() {
        Run run = shop.renameTo("post").interact("n\nwhat\ny\nno\nYES\n");

        assertThat(run.out()).contains("(1/4) Accept this fix [y,a,n,s,q,?]? ", "s - skip the rest of this change");
        assertThat(run.err()).contains("Applied 2 suggestions to 1 file.", "Still to change: news.py:5");
        assertThat(folder.read("news.py")).isEqualTo(NEWS);
        assertThat(folder.read("orders.py"))
                .isEqualTo(ORDERS.replace("send", "post").replaceFirst("post\\(", "send("));
    }

    @Test
    void allTakesTheRestOfTheChange() {
        shop.renameTo("post").interact("n\na\n");

        assertThat(folder.read("news.py")).isEqualTo(NEWS);
        assertThat(folder.read("orders.py")).isEqualTo(ORDERS.replace("send", "post"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"y\ns\ny\n", "y\nq\ny\n", "y\n"})
    void skippingQuittingAndTheEndOfTheInputKeepEarlierAnswers(String answers) {
        assertThat(shop.renameTo("post").interact(answers).exitCode()).isZero();

        assertThat(folder.read("news.py")).isEqualTo(NEWS.replace("send", "post"));
        assertThat(folder.read("orders.py")).isEqualTo(ORDERS);
    }

    @Test
    void eachCallCanGetItsOwnValue() {
        Run run = shop.addParameter().interact("y\nv\nTrue\ny\nv\nFalse\ny\n");

        assertThat(run.out()).contains("v - give a value for strict", "Value for strict: ");
        assertThat(folder.read("orders.py"))
                .isEqualTo(ORDERS.replaceFirst("send\\(customer\\)", "send(customer, True)")
                        .replace("send(customer)", "send(customer, False)"));
    }

    @Test
    void aParameterThatIsPassedOnRipplesToTheNextCaller() {
        String till = "import orders\n\n\ndef pay(strict):\n    orders.confirm(1)\n";
        folder.write("till.py", till).commit();

        Run run = shop.addParameter().interact("n\n1\nn\ny\n");

        assertThat(run.out()).contains("1 - Pass `strict` on through `confirm`", "X2  `confirm` now takes `strict`");
        assertThat(folder.read("till.py")).isEqualTo(till.replace("(1)", "(1, strict)"));
        assertThat(folder.read("orders.py"))
                .contains("def confirm(customer, strict):\n    send(customer, strict)\n", "def cancel(customer):");
        assertThat(folder.read("news.py")).isEqualTo(NEWS);
    }
}
