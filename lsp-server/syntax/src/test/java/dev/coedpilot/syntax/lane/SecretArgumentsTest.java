package dev.coedpilot.syntax.lane;

import dev.coedpilot.syntax.testing.Scenario;
import org.junit.jupiter.api.Test;

/** What the user passed at one call is passed at the others, unless it is a secret. */
class SecretArgumentsTest {
    private static Scenario passing(String parameter, String value) {
        return Scenario.of(
                        "--- a.py\ndef send(text):\n    pass\n--- b.py\nfrom a import send\nsend(1)\n--- c.py\nfrom a import send\nsend(2)\n")
                .edit("a.py", "(text)", "(text, " + parameter + ")")
                .edit("b.py", "(1)", "(1, '" + value + "')");
    }

    @Test
    void aPlainValueIsCopied() {
        passing("colour", "dark-green").finishesAs("--- c.py\nfrom a import send\nsend(2, 'dark-green')\n");
    }

    @Test
    void aPasswordIsNot() {
        passing("password", "tulip" + "-92-Harbour").leavesUnresolved("c.py:2");
    }
}
