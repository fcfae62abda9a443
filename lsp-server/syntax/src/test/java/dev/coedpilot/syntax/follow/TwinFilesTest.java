package dev.coedpilot.syntax.follow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.follow.FollowUp;
import dev.coedpilot.engine.follow.siblings.TwinFiles;
import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.syntax.testing.Following;
import java.util.List;
import org.junit.jupiter.api.Test;

class TwinFilesTest {
    private static final String POOL = """
            class Pool:
                def take(self):
                    slot = self.free.pop()
                    slot.busy = True
                    self.taken += 1
                    slot.wake()
                    return slot

                def give(self, slot):
                    slot.busy = False
                    self.free.append(slot)
            """;

    private static Following pools(String twinPath, String twin) {
        return new Following(new TwinFiles(), "--- posix/pool.py\n" + POOL + "--- " + twinPath + "\n" + twin);
    }

    private static Following counting(Following pools) {
        return pools.edit("posix/pool.py", "self.taken += 1", "self.taken += slot.size");
    }

    @Test
    void copiesAnEditToTheTwin() {
        assertThat(counting(pools("windows/pool.py", POOL)).find())
                .singleElement()
                .satisfies(found -> {
                    assertThat(found.place()).isEqualTo(new Place("windows/pool.py", new LineRange(4, 5)));
                    assertThat(found.options())
                            .map(Option::lines)
                            .containsExactly(List.of("        self.taken += slot.size"));
                });
    }

    @Test
    void flagsOnceTheTwinHasFollowedAnotherEdit() {
        counting(pools("windows/pool.py", POOL))
                .edit("windows/pool.py", "self.taken += 1", "self.taken += slot.size")
                .edit("posix/pool.py", "busy = False", "busy = None")
                .flags("windows/pool.py:10\n+ slot.busy = None\n");
    }

    @Test
    void leavesCopiedCodeAndFilesThatShareOnlyAFewLines() {
        assertThat(counting(pools("vendor/pool.py", POOL)).find()).isEmpty();
        String other = POOL.substring(0, POOL.indexOf("        slot.wake")).replace("Pool", "Queue")
                + "a = 10\nb = 20\nc = 30\nd = 40\ne = 50\nf = 60\ng = 70\n";
        assertThat(counting(pools("queue.py", other)).find()).isEmpty();
    }

    @Test
    void isNotSureOfACallInAnAsynchronousTwin() {
        String twin = POOL.replace("def take", "async def take").replace("slot.wake", "await slot.wake");
        assertThat(pools("aio/pool.py", twin)
                        .edit("posix/pool.py", "busy = True\n", "busy = True\n        slot.reset()\n")
                        .find())
                .singleElement()
                .satisfies(found -> assertThat(found.options()).allMatch(option -> option.confidence() < 0.8));
    }

    @Test
    void findsTheGapInAnotherLocaleButDoesNotCopyTheWording() {
        List<FollowUp> found = new Following(new TwinFiles(), """
                --- locales/en.ts
                export default {
                  open: "Open",
                  close: "Close",
                  save: "Save",
                  quit: "Quit",
                };
                --- locales/nl.ts
                export default {
                  open: "Openen",
                  close: "Sluiten",
                  save: "Opslaan",
                  quit: "Stoppen",
                };
                """)
                .edit("locales/en.ts", "  save:", "  print: \"Print\",\n  save:")
                .find();
        assertThat(found).map(FollowUp::place).containsExactly(new Place("locales/nl.ts", LineRange.gapBefore(3)));
        assertThat(found.get(0).options()).isEmpty();
    }

    @Test
    void writesNoNameThatOnlyTheEditedFileImports() {
        assertThat(new Following(new TwinFiles(), "--- a/pool.py\nimport time\n" + POOL + "--- b/pool.py\n" + POOL)
                        .edit("a/pool.py", "busy = True", "busy = time.time()")
                        .find())
                .singleElement()
                .satisfies(found -> assertThat(found.options()).isEmpty());
    }
}
