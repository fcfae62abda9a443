package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.text.RawText;
import dev.coedpilot.engine.text.Text;
import org.jspecify.annotations.Nullable;

/**
 * A file as the client has it.
 *
 * @param path the engine's name for it
 * @param version null if it is not open
 */
record Document(String uri, String path, @Nullable Integer version, RawText raw) {
    Text text() {
        return raw.text();
    }
}
