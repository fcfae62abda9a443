package dev.coedpilot.engine.review;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FencedTest {
    @Test
    void aVeryLongFenceIsClosedOnlyByOneAsLong() {
        String fence = "`".repeat(500_000);
        String content = "\n" + fence.substring(1) + "\n";

        assertThat(Fenced.at(fence + content + fence, fence.length(), fence).content())
                .isEqualTo(content);
    }

    @Test
    void aFenceOnALineOfItsOwnIsSoughtPastAHundredOthersAndNoFurther() {
        String inner = "\nx ```".repeat(99);

        assertThat(Fenced.at("```" + inner + "\n```", 3, "```").content()).isEqualTo(inner + "\n");
        assertThat(Fenced.at("```" + inner + inner + "\n```", 3, "```").content())
                .isEqualTo("\nx ");
    }
}
