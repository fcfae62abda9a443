package dev.coedpilot.engine.coordinate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.history.FileChange;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CoordinatorTest {
    private static final Text OLD = Text.of("a\nb\nc");
    private static final Text FIXED = Text.of("fixed\nb\nc");

    private Instant now = Instant.EPOCH;
    private final Coordinator coordinator = new Coordinator(now);

    @BeforeEach
    void scan() {
        onDisk(OLD);
    }

    @Test
    void anOpenBufferWinsOverTheDiskAndOpeningItIsNoEdit() {
        coordinator.opened("A", Text.of("restored"), now);
        assertThat(coordinator.moment().snapshot().text("A").lines()).containsExactly("restored");
        assertThat(newLines()).isEmpty();
    }

    @Test
    void anEditOutlivesItsBufferOnlyIfItWasSaved() {
        edit();
        coordinator.closed("A");
        onDisk(FIXED);
        assertThat(newLines()).containsExactly("fixed");
        onDisk(OLD);
        assertThat(newLines()).isEmpty();
    }

    @Test
    void anEditFollowsItsFileToANewName() {
        edit();
        coordinator.moment();
        coordinator.scanned(new Snapshot(Map.of("B", FIXED)), now);
        coordinator.moment();
        coordinator.closed("A");
        assertThat(coordinator.moment().edits()).extracting(Edit::path).containsExactly("B");
        coordinator.scanned(Snapshot.EMPTY, now);
        assertThat(newLines()).isEmpty();
    }

    @Test
    void anOfferedFixIsAnEditWhenItIsWrittenToDisk() {
        offer(OLD, FIXED);
        onDisk(FIXED);
        assertThat(newLines()).containsExactly("fixed");
    }

    @Test
    void anOfferedFixIsAnEditWhenTheFileIsOpenedWithItApplied() {
        offer(OLD, FIXED);
        coordinator.opened("A", FIXED, now);
        assertThat(newLines()).containsExactly("fixed");
    }

    @Test
    void twoFixesWrittenBetweenScansAreBothEdits() {
        offer(OLD, FIXED);
        offer(FIXED, Text.of("fixed\nb\ntoo"));
        onDisk(Text.of("fixed\nb\ntoo"));
        assertThat(newLines()).containsExactly("too", "fixed");
    }

    @Test
    void anyOtherChangeOnDiskIsNoEdit() {
        offer(OLD, FIXED);
        onDisk(Text.of("pulled\nb\nc"));
        assertThat(newLines()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"10, 1", "5000, 0"})
    void aChangeToTheTextOnDiskIsAnEditOnlyIfItsSaveFollowsAtOnce(int millis, int edits) {
        coordinator.opened("A", OLD, now);
        coordinator.reloaded("A", FIXED, now);
        coordinator.saved("A", now.plusMillis(millis));
        assertThat(newLines()).hasSize(edits);
    }

    @Test
    void seededEditsWakeNothing() {
        coordinator.seed(new FileChange("A", FIXED, OLD));
        assertThat(newLines()).containsExactly("a");
        assertThat(coordinator.mayFlag()).isFalse();
        coordinator.wake(now);
        assertThat(coordinator.mayFlag()).isTrue();
    }

    @Test
    void thirtyIdleMinutesRetireTheEditsButNotTheNextOne() {
        edit();
        coordinator.retireIfIdle(now.plus(Duration.ofMinutes(29)));
        assertThat(newLines()).containsExactly("fixed");
        now = now.plus(Duration.ofMinutes(31));
        coordinator.typed("A", Text.of("fixed\nb\nlater"), now);
        assertThat(newLines()).containsExactly("later");
    }

    @Test
    void onlyErrorsThatCameWithTheEditsAreEvidenceAndTheyMoveWithTheText() {
        coordinator.reported("A", OLD, List.of(new Problem(1, "old")));
        edit();
        coordinator.reported(
                "A", FIXED, List.of(new Problem(1, "old"), new Problem(2, "new"), new Problem(9, "beyond")));
        coordinator.typed("A", Text.of("top\nfixed\nb\nc"), now);
        assertThat(coordinator.moment().hints().problems()).containsExactly(new Place("A", new LineRange(3, 4)));
    }

    private void edit() {
        coordinator.opened("A", OLD, now);
        coordinator.typed("A", FIXED, now);
    }

    private void offer(Text before, Text after) {
        coordinator.offered(new FileChange("A", before, after), now);
    }

    private void onDisk(Text text) {
        coordinator.scanned(new Snapshot(Map.of("A", text)), now);
    }

    private List<String> newLines() {
        return coordinator.moment().edits().stream()
                .flatMap(edit -> edit.change().after().stream())
                .toList();
    }
}
