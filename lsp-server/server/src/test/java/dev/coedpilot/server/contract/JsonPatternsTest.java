package dev.coedpilot.server.contract;

import static dev.coedpilot.server.lsp.Connection.json;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A pattern that matched too much would hold nothing. */
class JsonPatternsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {a: 1}                  | {a: 1, b: 2} | {b: 1}
            {a: null}               | {a: null}    | {}
            {a: '<absent>'}         | {}           | {a: null}
            [1, 2]                  | [2, 3, 1]    | [1, 3]
            []                      | []           | [1]
            '<string>'              | ''           | 1
            '<integer>'             | 1            | 1.5
            '<probability>'         | 0.5          | 50
            '<boolean>'             | false        | 'false'
            '<object>'              | {}           | []
            '~b'                    | 'abc'        | 'ac'
            {'<all>': ['~a', '~b']} | 'ab'         | 'a'
            {a: {'<not>': [1]}}     | {a: [2]}     | {a: [2, 1]}
            {a: {'<not>': [1]}}     | {a: []}      | {}
            {'<first>': 1}          | [1, 2]       | [2, 1]
            {'<size>': 1}           | [1]          | [1, 1]
            {'<above>': 1}          | 2            | 1
            {'<near>': 1e-9}        | 1.001e-9     | 2e-9
            """)
    void aPatternTakesTheOneAndNotTheOther(String pattern, String taken, String refused) {
        assertThat(new JsonPatterns().matches(json(pattern), json(taken))).isTrue();
        assertThat(new JsonPatterns().matches(json(pattern), json(refused))).isFalse();
    }
}
