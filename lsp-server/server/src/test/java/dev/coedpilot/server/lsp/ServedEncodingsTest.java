package dev.coedpilot.server.lsp;

import static dev.coedpilot.server.lsp.Connection.json;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;

class ServedEncodingsTest extends ServedShop {
    private static final Charset SHIFT_JIS = Charset.forName("Shift_JIS");
    private static final String CALLER = caller("count_items(one)");

    @Test
    void anUnopenedFileOfAnUnknownEncodingGetsOnlyAsciiAndSaysWhy() {
        folder.write("use0.py", (CALLER + "# 表示\n").getBytes(SHIFT_JIS));
        start();
        editor.retype("stock.py", "count_items", "数える");

        checkWithheld("the encoding of use0.py is unknown (the `encoding` setting is UTF-8)");
        editor.retype("stock.py", "数える", "tally");
        round();
        assertThat(titles("use0.py", 4)).contains("Change to: return stock.tally(one)");
    }

    @Test
    void noTextLeavesOne() {
        folder.write("use0.py", CALLER)
                .commit()
                .write("stock.py", STOCK.replace("count_items", "compté").getBytes(Charset.forName("cp1252")));
        editor.initialize("{}", "{automatic: false}");

        checkWithheld("the new text is from stock.py, whose encoding is unknown");
    }

    @Test
    void aCharacterThatTheEditorsCharsetLacksIsWithheld() {
        folder.write("use0.py", CALLER);
        editor.initialize("{}", "{automatic: false, encoding: 'Shift_JIS'}");
        editor.open("stock.py");
        editor.retype("stock.py", "count_items", "compté");

        checkWithheld("use0.py cannot hold `é` (the `encoding` setting is Shift_JIS)");
    }

    @Test
    void theProjectsCharsetHoldsForTheBaselineAndForUnopenedFiles() {
        String caller = caller("数える('表示')");
        folder.write(".coedpilot.json", "{\"encoding\": \"Shift_JIS\"}")
                .write("use0.py", caller.getBytes(SHIFT_JIS))
                .write("stock.py", STOCK.replace("count_items", "数える").getBytes(SHIFT_JIS))
                .commit()
                .write("stock.py", STOCK.replace("count_items", "集計").getBytes(SHIFT_JIS));
        editor.initialize("{}", "{automatic: false, encoding: 'windows-1252'}");

        assertThat(known()).containsExactly("use0.py:5");
        assertThat(Editor.applied(caller, finish("{}").at("/edit/changes").get(editor.uri("use0.py"))))
                .isEqualTo(caller("集計('表示')"));
    }

    @Test
    void noColumnIsGivenAfterAWideCharacterThatEndsInAscii() {
        folder.write("use0.py", CALLER.replace("return ", "return 'テ', ").getBytes(SHIFT_JIS));
        start();
        rename();

        checkWithheld("the encoding of use0.py is unknown");
    }

    private void checkWithheld(String reason) {
        assertThat(known()).containsExactly("use0.py:5");
        assertThat(titles("use0.py", 4)).noneMatch(title -> title.startsWith("Change") || title.startsWith("Update"));
        assertThat(server.error("coedpilot/finish", json("{id: ?}", changes().at("/0/id")))
                        .get("message")
                        .asText())
                .contains(reason);
        assertThat(server.result(
                                "textDocument/hover",
                                json(
                                        "{textDocument: {uri: ?}, position: {line: 4, character: 0}}",
                                        editor.uri("use0.py")))
                        .at("/contents/value")
                        .asText())
                .contains(reason);
    }
}
