package dev.coedpilot.server.session.flags;

import java.util.List;

/** Shows flags to the user. It is called on any thread, and must not wait. */
@FunctionalInterface
public interface FlagListener {
    /** @param flags all that the file has now, which may be the same as before */
    void show(String path, List<ShownFlag> flags);
}
