package dev.coedpilot.engine.fix;

import dev.coedpilot.engine.pattern.imports.NeededImport;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;

/**
 * An import that a patch needs, with two lines of the patch's base.
 *
 * @param use the line above which it must stand
 * @param gap where it goes if the patch leaves no other import to put it beside
 */
record AnchoredImport(NeededImport needed, int use, int gap) {
    /** Those that the text lacks; empty if it has no place for one of them. */
    static Optional<List<AnchoredImport>> all(
            Collection<NeededImport> imports, ToIntFunction<NeededImport> uses, Text base) {
        List<AnchoredImport> anchored = new ArrayList<>();
        for (NeededImport needed : imports) {
            if (!needed.isMetIn(base)) {
                int use = uses.applyAsInt(needed);
                Optional<Replacement> placed = needed.placeIn(base, use);
                if (placed.isEmpty()) {
                    return Optional.empty();
                }
                anchored.add(
                        new AnchoredImport(needed, use, placed.get().range().start()));
            }
        }
        return Optional.of(anchored);
    }

    /** Whether a replacement would take its gap away. */
    boolean isInside(Replacement replacement) {
        return replacement.range().start() < gap && gap < replacement.range().end();
    }
}
