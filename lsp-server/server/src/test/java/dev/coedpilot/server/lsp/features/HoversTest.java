package dev.coedpilot.server.lsp.features;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HoversTest {
    @Test
    void aHoverKeepsCodeAndFileNamesAsText() {
        assertThat(Hovers.content("Calls `f_g` at [a](b)<i>.md:1", "-```\n", true)
                        .getValue())
                .isEqualTo("Calls `f_g` at \\[a\\]\\(b\\)\\<i\\>.md:1\n\n````diff\n-```\n````");
    }
}
