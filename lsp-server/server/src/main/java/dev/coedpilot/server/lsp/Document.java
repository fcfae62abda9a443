package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.text.RawText;
import dev.coedpilot.engine.text.Text;
import org.jspecify.annotations.Nullable;

/**
 * A file as the client has it.
 *
 * @param path the engine's name for it
 * @param version null if it is not open
 * @param isGuessed whether it was read from disk in an encoding that the editor may well not use
 */
record Document(String uri, String path, @Nullable Integer version, RawText raw, boolean isGuessed) {
    Text text() {
        return raw.text();
    }

    /** Whether the editor would take these lines for what they are meant to be. */
    boolean canTake(Option option) {
        return !isGuessed || option.text().chars().allMatch(character -> character < 128);
    }
}
