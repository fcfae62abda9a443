package dev.coedpilot.server.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class QuickFixesTest {
    @Test
    void aTitleNamesOnlyWhatChanges() {
        assertThat(QuickFixes.title(List.of("same", "  old"), List.of("same", "  new", "  newer")))
                .isEqualTo("Change to: new newer");
        assertThat(QuickFixes.title(List.of("same"), List.of("same", "added"))).isEqualTo("Insert: added");
        assertThat(QuickFixes.title(List.of("gone"), List.of())).isEqualTo("Delete: gone");
        assertThat(QuickFixes.title(List.of(), List.of("😀".repeat(200))))
                .isEqualTo("Insert: " + "😀".repeat(91) + "…");
    }
}
