package dev.coedpilot.server.report;

import dev.coedpilot.engine.symbols.KnownChange;
import java.util.Optional;

/** @param places with those that are listed under another change, which broke them too */
public record ListedChange(String id, KnownChange known, int places) {
    /** Whether this is the place that only says that the change's file must be renamed. */
    public boolean isRenameOfFile(ListedPlace listed) {
        return known.newPath().isPresent()
                && listed.fixes().isEmpty()
                && listed.changeId().equals(Optional.of(id))
                && listed.place().equals(known.origin().asLine());
    }
}
