package dev.coedpilot.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.coedpilot.engine.testing.Folder;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EncodingsTest {
    private static final Charset SHIFT_JIS = Charset.forName("Shift_JIS");
    private static final String CALLER = "import mail\n\nmail.send(1)\n";

    @TempDir
    Path root;

    private Folder folder;
    private Shop shop;

    @BeforeEach
    void openTheShop() {
        folder = new Folder(root).write("mail.py", Shop.MAIL).write("plain.py", CALLER);
        shop = new Shop(folder);
    }

    @ParameterizedTest
    @CsvSource({"Shift_JIS,表示", "windows-1252,cœur", "EUC-KR,보내다"})
    void eachFileGetsTheNewTextInItsOwnEncoding(Charset charset, String name) {
        String own = "# " + name + "\n" + CALLER;
        folder.write(".coedpilot.json", "{\"version\": 1, \"encoding\": \"" + charset + "\"}")
                .write("own.py", own.getBytes(charset))
                .write("marked.py", "\uFEFF" + CALLER)
                .commit()
                .write("mail.py", Shop.MAIL.replace("send", name).getBytes(charset));

        assertThat(shop.json("--format", "json")
                        .at("/suggestions/0/options/0/text")
                        .asText())
                .isEqualTo("mail." + name + "(1)\n");
        JsonNode sarif = shop.json("--format", "sarif").at("/runs/0");
        assertThat(sarif.get("defaultEncoding").asText()).isEqualTo(charset.name());
        assertThat(sarif.findValue("insertedContent").get("text").asText()).isEqualTo("mail." + name + "(1)\n");
        shop.suggest("--apply");
        assertThat(folder.bytes("own.py")).isEqualTo(own.replace("send", name).getBytes(charset));
        assertThat(folder.bytes("plain.py"))
                .isEqualTo(CALLER.replace("send", name).getBytes(charset));
        assertThat(folder.read("marked.py")).isEqualTo("\uFEFF" + CALLER.replace("send", name));
    }

    @Test
    void theBaselineIsReadInTheSameCharsetAndTheOptionWinsOverTheProject() {
        folder.write(".coedpilot.json", "{\"encoding\": \"windows-1252\"}")
                .write("mail.py", Shop.MAIL.replace("send", "表示").getBytes(SHIFT_JIS))
                .write("plain.py", CALLER.replace("send", "表示").getBytes(SHIFT_JIS))
                .commit();
        shop.renameTo("send").suggest("--apply", "--encoding", "sjis");

        assertThat(folder.read("plain.py")).isEqualTo(CALLER);
    }

    @Test
    void theBaseIsTheMergeBaseInAnyCharset() {
        folder.commit().git("branch", "work");
        folder.git("branch", "-m", "ahead");
        shop.renameTo("post").folder().commit().git("checkout", "-q", "work");

        assertThat(shop.suggest("--base", "ahead...", "--encoding", "sjis").out())
                .startsWith("There is nothing to follow up");
    }

    @Test
    void noTextLeavesAFileOfAnUnknownEncoding() {
        folder.commit().write("mail.py", Shop.MAIL.replace("send", "envoyé").getBytes(Charset.forName("cp1252")));
        String reason = "the new text is from mail.py, whose encoding is unknown (the `encoding` setting is UTF-8)";

        assertThat(shop.json("--format", "json").at("/unresolved/0/reason").asText())
                .endsWith(reason);
        assertThat(shop.suggest("--format", "diff").out()).isEmpty();
        assertThat(shop.suggest("--apply").err()).contains(reason);
        assertThat(folder.read("plain.py")).isEqualTo(CALLER);
    }

    @Test
    void noFileIsNamedWithSuchText() {
        folder.write("Cafe.java", "public class Cafe {}\n")
                .commit()
                .write("Cafe.java", "public class Café {}\n".getBytes(Charset.forName("cp1252")));

        assertThat(shop.suggest("--apply").err())
                .contains("Cafe.java is not renamed, as the new text is from Cafe.java");
        assertThat(root.resolve("Cafe.java")).exists();
    }

    @Test
    void noTextEntersOne() {
        byte[] own = ("# 表示\n" + CALLER).getBytes(SHIFT_JIS);
        folder.write("own.py", own).commit();

        assertThat(shop.renameTo("envoyé").suggest("--apply").err())
                .contains("the encoding of own.py is unknown (the `encoding` setting is UTF-8)");
        assertThat(folder.bytes("own.py")).isEqualTo(own);
        assertThat(folder.read("plain.py")).isEqualTo(CALLER.replace("send", "envoyé"));
    }

    @Test
    void asciiIsWrittenBetweenUnknownBytesButNotHandedOutWithThem() {
        String own = CALLER.replace("(1)", "('あ')  # 表示");
        folder.write("own.py", own.getBytes(SHIFT_JIS)).commit();
        shop.renameTo("post");

        assertThat(shop.json("--format", "json").at("/unresolved/0/reason").asText())
                .contains("own.py is unknown");
        assertThat(shop.json("--format", "sarif").findValues("insertedContent")).hasSize(1);
        shop.suggest("--apply");
        assertThat(folder.bytes("own.py")).isEqualTo(own.replace("send", "post").getBytes(SHIFT_JIS));
    }

    @Test
    void aNameThatUnknownBytesMayHideIsNotCalledFinished() {
        folder.write("plain.py", CALLER.replace("send", "表示").getBytes(SHIFT_JIS));
        shop.renameTo("表示").folder().commit();

        assertThat(shop.renameTo("送信").suggest("--format", "json").err())
                .contains("Uses of names beyond ASCII may be missed, as the encoding of plain.py is unknown");
    }

    @Test
    void aCharacterThatTheCharsetLacksIsWithheld() {
        folder.commit();

        assertThat(shop.addParameter()
                        .suggest("--apply", "--encoding", "Shift_JIS", "--value", "strict='é'")
                        .err())
                .contains("plain.py cannot hold `é` (the `encoding` setting is Shift_JIS)");
        assertThat(folder.read("plain.py")).isEqualTo(CALLER);
    }

    @Test
    void anUnknownCharsetIsRefused() {
        shop.suggest("--encoding", "klingon").assertRefused("encoding must name a charset");
    }

    @Test
    void refineWritesInTheCharsetOrSaysWhyNot() {
        byte[] own = "# 表示\nlabel = 'a'\n".getBytes(SHIFT_JIS);
        folder.write("own.py", own);
        String suggestion = "```suggestion\nlabel = '送信'\n```";

        assertThat(refine(suggestion, "UTF-8").out()).contains("the encoding of own.py is unknown");
        assertThat(folder.bytes("own.py")).isEqualTo(own);
        refine(suggestion, "Shift_JIS");
        assertThat(folder.bytes("own.py")).isEqualTo("# 表示\nlabel = '送信'\n".getBytes(SHIFT_JIS));
    }

    @Test
    void aReversionBringsBackNoBytesThatCannotBeRead() {
        byte[] old = "import mail\nlabel = '送信'\n".getBytes(SHIFT_JIS);
        String now = "import mail\nlabel = 'a'\n";
        folder.write("own.py", old).commit().write("own.py", now);

        assertThat(refine("Revert this change.", "UTF-8").out()).contains("own.py has bytes that could not be read");
        assertThat(folder.read("own.py")).isEqualTo(now);
        refine("Revert this change.", "Shift_JIS");
        assertThat(folder.bytes("own.py")).isEqualTo(old);
    }

    private Run refine(String comment, String encoding) {
        return Run.of(
                "refine",
                "--file",
                root.resolve("own.py").toString(),
                "--line",
                "2",
                "--comment",
                comment,
                "--encoding",
                encoding,
                "--no-follow-ups",
                "--apply",
                "--model",
                Path.of(System.getProperty("models.directory"), "pack").toString());
    }
}
