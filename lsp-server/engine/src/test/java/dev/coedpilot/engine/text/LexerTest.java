package dev.coedpilot.engine.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LexerTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            a===b?.c>>1e3            | a === b ?. c > > 1e3
            f("x\\"(", y) // don't z | f ( S:" S:x S:\\ S:" S:( S:" , y ) C:// C:don C:' C:t C:z
            a /* b */ c              | a C:/* C:b C:*/ c
            * see größe              | C:* C:see C:größe
            *p = &'a # why           | * p = & ' a C:# C:why
            """)
    void splitsTokensAndKnowsTheirZones(String line, String tokens) {
        assertThat(Lexer.tokens(line, 0).stream()
                        .map(token -> (token.zone() == Token.Zone.CODE
                                        ? ""
                                        : token.zone().name().charAt(0) + ":")
                                + token.text())
                        .collect(Collectors.joining(" ")))
                .isEqualTo(tokens);
    }

    @Property(seed = "1")
    void everyTokenStandsWhereItSaysAndOnlyWhiteSpaceIsLost(@ForAll String line) {
        List<Token> tokens = Lexer.tokens(line, 0);

        assertThat(tokens).allMatch(token -> line.startsWith(token.text(), token.start()));
        assertThat(tokens.stream().map(Token::text).collect(Collectors.joining()))
                .isEqualTo(line.replaceAll("\\p{javaWhitespace}", ""));
    }
}
