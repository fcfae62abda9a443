package dev.coedpilot.server.cli;

import static dev.coedpilot.server.cli.Shop.NEWS;
import static dev.coedpilot.server.cli.Shop.ORDERS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.coedpilot.engine.testing.Folder;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** {@code suggest --known} on the real parsers. */
class KnownTest {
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
    void jsonHasTheChangeItsFixesAndWhatIsUnresolved() {
        JsonNode json = shop.addParameter().json("--format", "json");

        assertThat(json.get("changes")).hasToString("""
                [{"id":"X1","certainty":"known","summary":"`send` now takes `strict`","path":"mail.py","line":1,"places":3,\
                "needs":["strict"],"readOnly":[]}]""");
        assertThat(json.get("suggestions")).hasSize(1);
        assertThat(json.at("/suggestions/0").toString()).startsWith("""
                {"path":"news.py","kind":"replace","startLine":5,"endLine":5,"confidence":1.0,"flagged":true,\
                "certainty":"known","changeId":"X1",""").endsWith("""
                "options":[{"text":"    mail.send(reader, strict)\\n","confidence":1.0,"also":[]}]}""");
        assertThat(json.get("unresolved")).hasSize(2);
        assertThat(json.at("/unresolved/1")).hasToString("""
                {"path":"orders.py","startLine":9,"endLine":9,"changeId":"X1",\
                "reason":"Calls `send`, which needs a value for `strict`"}""");
    }

    @Test
    void sarifHasUnresolvedPlacesUnderTheirOwnRule() {
        JsonNode run = shop.addParameter().json("--format", "sarif").at("/runs/0");

        assertThat(run.get("results"))
                .extracting(each ->
                        each.get("ruleId").asText() + " " + each.get("level").asText() + " "
                                + each.at("/properties/changeId").asText() + " "
                                + each.get("fixes").size())
                .containsExactly(
                        "follow-up-edit warning X1 1",
                        "unresolved-place warning X1 0",
                        "unresolved-place warning X1 0");
        assertThat(run.at("/properties/changes/0/id").asText()).isEqualTo("X1");
    }

    @Test
    void textGroupsPlacesUnderTheirChangeAndSaysWhatToDo() {
        assertThat(shop.addParameter().suggest().out())
                .startsWith("X1  `send` now takes `strict`  (mail.py:1)  3 places\n")
                .containsSubsequence(
                        "orders.py:5  no safe text", "    5 >     send(customer)", "news.py:5  replace  known")
                .endsWith("""
                        3 known places of 1 change, all flagged.
                        --apply finishes 1 known place.
                        2 known places have no safe text. Give --value strict=…, use --interactive, or change them by hand.
                        """);
    }

    @Test
    void applyWritesWhatIsSafeAndCheckFailsUntilAValueIsGiven() {
        Run first = shop.addParameter().suggest("--apply");

        assertThat(first.err()).contains("Applied 1 suggestion to 1 file.", "orders.py:9", "--value strict=…");
        assertThat(folder.read("news.py")).isEqualTo(NEWS.replace("send(reader)", "send(reader, strict)"));
        assertThat(folder.read("orders.py")).isEqualTo(ORDERS);
        assertThat(shop.suggest("--check", "--limit", "1").exitCode()).isEqualTo(1);

        Run second = shop.suggest("--apply", "--value", "strict=1 == 1", "--value", "loud=True");

        assertThat(second.out()).contains("No change needs a value for `loud`.").doesNotContain("value for `strict`");
        assertThat(folder.read("orders.py")).isEqualTo(ORDERS.replace("send(customer)", "send(customer, 1 == 1)"));
        assertThat(shop.suggest("--check").exitCode()).isZero();
    }

    @Test
    void aThousandPlacesStayReadableAndNoLimitKeepsOneFromBeingFinished() {
        String calls = "import mail\r\n" + "mail.send(1)\r\n".repeat(996);
        folder.write("many.py", calls).commit();
        shop.renameTo("post");

        String text = shop.suggest().out();
        assertThat(text).contains("Not shown: 990 places in many.py (986), news.py (1), orders.py (3)", "--limit 1000");
        assertThat(text.lines()).hasSizeLessThan(120);
        assertThat(shop.json("--format", "sarif").at("/runs/0/results")).hasSize(1000);

        Run run = shop.suggest("--limit", "2", "--format", "json", "--apply");

        assertThat(run.out()).containsOnlyOnce("\"startLine\" : 3").doesNotContain("\"startLine\" : 4");
        assertThat(run.err())
                .contains("--limit 2 leaves 998 flagged places out", "Applied 1000 suggestions to 3 files.");
        assertThat(folder.read("many.py")).isEqualTo(calls.replace("send", "post"));
    }

    @Test
    void theDiffFinishesTheChangeWhateverTheLimit() {
        Run run = shop.renameTo("post").suggest("--format", "diff", "--limit", "1");
        folder.write(".git/patch", run.bytes()).git("apply", ".git/patch");

        assertThat(folder.read("orders.py")).isEqualTo(ORDERS.replace("send", "post"));
        assertThat(folder.read("news.py")).isEqualTo(NEWS.replace("send", "post"));
    }

    @Test
    void generatedAndExcludedFilesAreNamedButNeverChanged() {
        String generated = "# @generated\n" + ORDERS;
        folder.write("api.py", generated).commit();

        Run run = shop.renameTo("post").suggest("--apply", "--exclude", "news.py");

        assertThat(List.of(run.out(), run.err()))
                .allMatch(text -> text.contains("4 uses of `send` in generated or excluded files")
                        && text.contains("api.py (3), news.py (1)"));
        assertThat(List.of(folder.read("api.py"), folder.read("news.py"))).containsExactly(generated, NEWS);
        assertThat(folder.read("orders.py")).isEqualTo(ORDERS.replace("send", "post"));
    }

    @Test
    void anExcludedFileWasNotDeleted() {
        folder.write("orders.py", ORDERS + "\n\nLIMIT = 1\n");

        assertThat(shop.suggest("--check", "--exclude", "mail.py").exitCode()).isZero();
    }

    @Test
    void aMovedFileIsFollowedThoughNoLineWasEdited() {
        folder.git("mv", "mail.py", "post.py");
        shop.suggest("--apply");

        assertThat(folder.read("orders.py")).isEqualTo(ORDERS.replace("from mail", "from post"));
    }

    @Test
    void aTextThatTheEncodingLacksIsWithheldAndNamed() {
        byte[] latin = ("# é\n" + NEWS).getBytes(ISO_8859_1);
        folder.write("news.py", latin).commit();
        shop.renameTo("отправить");

        assertThat(shop.json("--format", "json").at("/unresolved/0/reason").asText())
                .contains("encoding");
        assertThat(shop.suggest("--apply").err())
                .contains(
                        "Fixes in news.py are withheld, as the encoding of news.py is unknown",
                        "Still to change: news.py:6.");
        assertThat(folder.bytes("news.py")).isEqualTo(latin);
        assertThat(folder.read("orders.py")).isEqualTo(ORDERS.replace("send", "отправить"));
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "The command is for a POSIX shell")
    void anErrorOfTheBuildThatAChangeExplainsIsKnown() {
        folder.write("late.py", "def run(module):\n    module.send(1)\n").commit();
        shop.renameTo("post");

        assertThat(shop.suggest().out())
                .doesNotContainPattern("late.py:2 .* known")
                .contains("`send` is left where it may be something else: late.py:2.");
        assertThat(shop.suggest("--verify", "echo 'late.py:2: error: no attribute \"send\"'; exit 1")
                        .out())
                .containsPattern("late.py:2 .* known");
        assertThat(shop.suggest("--verify", "echo 'late.py:2: error: too late'").out())
                .contains("errors in files with no known place: late.py:2");
    }

    @Test
    void notesArePrinted() {
        folder.write("mail.py", "def post(to:\n    return deliver(to)\n");

        assertThat(shop.suggest().out()).contains("mail.py has a syntax error");
        assertThat(shop.suggest("--format", "json").err()).contains("mail.py has a syntax error");
    }
}
