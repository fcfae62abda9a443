package dev.coedpilot.syntax.python;

import dev.coedpilot.syntax.testing.MarkedUsages;
import org.junit.jupiter.api.Test;

class SearchPathTest {
    @Test
    void aModuleThatOnlyASearchPathWouldFindIsUnsettledAndALibraryIsNot() {
        MarkedUsages.check("""
                --- tools/units.py
                def ⟦parse⟧(text):
                    return text
                --- app/main.py
                import ast
                import units

                units.‹parse›("3 m")
                ast.parse("3")
                """);
    }
}
