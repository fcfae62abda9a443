package dev.coedpilot.engine.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LayoutTest {
    private static final Text CODE = Text.of("""
            class Cart {
              int total(
                  int tax
              ) {
                if (tax > 0) {
                  return 1;
                } else {

                  return 2;
                }
              }
            }
            """);

    @Test
    void findsTheBlocksAndTheDeclarationAroundALine() {
        assertThat(Layout.openers(CODE, 5, 6)).containsExactly(4, 1, 0);
        assertThat(Layout.declaration(CODE, 5, 6)).contains(1);
        assertThat(Layout.block(CODE, 4)).isEqualTo(new LineRange(4, 10));
        assertThat(Layout.block(CODE, 1)).isEqualTo(new LineRange(1, 11));
    }

    @Test
    void completesAStatementButStopsAtABlock() {
        Text text = Text.of("if a:\n  x = call(\n    one,\n    two,\n  )\n  y = 2\n");

        assertThat(Layout.statements(text, new LineRange(2, 3))).isEqualTo(new LineRange(1, 5));
        assertThat(Layout.statements(text, new LineRange(5, 6))).isEqualTo(new LineRange(5, 6));
        assertThat(Layout.statements(text, new LineRange(0, 1))).isEqualTo(new LineRange(0, 6));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            async def load(self):                 | true
            func (s *Store) Load() error {        | true
            public List<String> names(int size) { | true
            const load = async (id) => {          | true
            load(id): Item {                      | true
            } else if (done(x)) {                 | false
            for (String name : names()) {         | false
            return load(                          | false
            """)
    void tellsDeclarationsFromOtherOpeners(String line, boolean isDeclaration) {
        assertThat(Layout.isDeclaration("  " + line)).isEqualTo(isDeclaration);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "def load(self, size):",
                "func (s *Store) load(size int) {",
                "public <T> List<T> load(int size) {",
                "const load = async (size) => {",
                "class load extends size {"
            })
    void knowsWhichNameALineDeclares(String line) {
        assertThat(Layout.isDeclarationOf("load", line)).isTrue();
        assertThat(Layout.isDeclarationOf("size", line)).isFalse();
    }

    @Test
    void reindentsLinesThatAreShallowerOrMixTabsWithSpaces() {
        assertThat(Layout.reindented(List.of("    a", "      b", "  }", " ", "\t\t\t\t\tc"), "    ", "      "))
                .containsExactly("      a", "        b", "    }", "", "      c");
    }
}
