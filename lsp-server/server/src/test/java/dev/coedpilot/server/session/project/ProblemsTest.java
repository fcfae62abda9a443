package dev.coedpilot.server.session.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.symbols.rules.CompilerError;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProblemsTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anOldErrorStaysOldAcrossAnEmptyReport(boolean isClearedAfterTheEdit) {
        Text text = Text.of("a\nb\n");
        Problem old = new Problem(0, "a is unknown");
        Problems problems = new Problems();

        problems.report("f", text, List.of(old), /* hasEdits= */ false);
        problems.report("f", text, List.of(), isClearedAfterTheEdit);
        problems.report("f", text, List.of(old, new Problem(1, "b is unknown")), /* hasEdits= */ true);

        assertThat(problems.in(new Snapshot(Map.of("f", text))))
                .containsExactly(new CompilerError("f", 1, "b is unknown"));
    }
}
