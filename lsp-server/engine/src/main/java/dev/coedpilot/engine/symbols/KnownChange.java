package dev.coedpilot.engine.symbols;

import dev.coedpilot.engine.fix.ChangeSet;
import dev.coedpilot.engine.text.FileLine;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/**
 * A change of a declaration or a file that is not finished.
 *
 * @param key the same in each round, for as long as the change's baseline is
 * @param summary as in "`fetchBook` was renamed to `loadBook`"
 * @param origin where the user made it. The file may be gone.
 * @param name what the broken code calls it
 * @param newParameters the names of those that it adds
 * @param needs those of them for which a call has no value
 * @param fix all of its safe texts, and none of another change's
 * @param newPath what the file of its origin must be renamed to, which is one of its unresolved places
 * @param readOnlyUses how many of its places each generated or excluded file has. Those are in no other list.
 */
public record KnownChange(
        String key,
        String summary,
        FileLine origin,
        String name,
        List<String> newParameters,
        List<String> needs,
        ChangeSet fix,
        Optional<String> newPath,
        SortedMap<String, Integer> readOnlyUses) {}
