package dev.coedpilot.server.session.flags;

import java.util.List;
import java.util.Map;

/** Shows flags to the user. It is called on any thread, and must not wait. */
@FunctionalInterface
public interface FlagListener {
    /** @param flags by path, all that some files have now, which may be the same as before */
    void show(Map<String, List<ShownFlag>> flags);
}
