package dev.coedpilot.engine.coordinate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CoordinatorTest {
    private static final Text OLD = Text.of("a\nb\nc");
    private static final Text FIXED = Text.of("fixed\nb\nc");

    private final Coordinator coordinator = new Coordinator();

    @BeforeEach
    void scan() {
        onDisk(OLD);
    }

    @Test
    void anOpenBufferWinsOverTheDiskAndOpeningItIsNoEdit() {
        coordinator.opened("A", Text.of("restored"));

        assertThat(coordinator.moment("").snapshot().text("A").lines()).containsExactly("restored");
        assertThat(newLines()).isEmpty();
    }

    @Test
    void anEditOutlivesItsBufferOnlyIfItWasSaved() {
        coordinator.opened("A", OLD);
        coordinator.typed("A", FIXED);
        coordinator.closed("A");
        onDisk(FIXED);
        assertThat(newLines()).containsExactly("fixed");

        onDisk(OLD);
        assertThat(newLines()).isEmpty();
    }

    @Test
    void anOfferedFixIsAnEditWhenItIsWrittenToDisk() {
        offer(OLD, 0, "fixed");
        onDisk(FIXED);

        assertThat(newLines()).containsExactly("fixed");
    }

    @Test
    void anOfferedFixIsAnEditWhenTheFileIsOpenedWithItApplied() {
        offer(OLD, 0, "fixed");
        coordinator.opened("A", FIXED);

        assertThat(newLines()).containsExactly("fixed");
    }

    @Test
    void twoFixesWrittenBetweenScansAreBothEdits() {
        offer(OLD, 0, "fixed");
        offer(FIXED, 2, "too");
        onDisk(Text.of("fixed\nb\ntoo"));

        assertThat(newLines()).containsExactly("too", "fixed");
    }

    @Test
    void anyOtherChangeOnDiskIsNoEdit() {
        offer(OLD, 0, "fixed");
        onDisk(Text.of("pulled\nb\nc"));

        assertThat(newLines()).isEmpty();
    }

    private void offer(Text text, int line, String replacement) {
        coordinator.offered(
                new Place("A", new LineRange(line, line + 1)), text, List.of(new Option(List.of(replacement), 1)));
    }

    private void onDisk(Text text) {
        coordinator.scanned(new Snapshot(Map.of("A", text)));
    }

    private List<String> newLines() {
        return coordinator.moment("").edits().stream()
                .flatMap(edit -> edit.change().after().stream())
                .toList();
    }
}
