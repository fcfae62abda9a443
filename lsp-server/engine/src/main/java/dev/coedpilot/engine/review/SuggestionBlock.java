package dev.coedpilot.engine.review;

import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import java.util.List;

/**
 * The code of a {@code suggestion} block; none to delete.
 *
 * @param above how many lines above the commented ones it replaces too, as GitLab writes with {@code suggestion:-1+2}
 * @param isFlattened whether it stood on one line with its fences, and so has lost its indentation
 */
public record SuggestionBlock(List<String> lines, int above, int below, boolean isFlattened) {
    LineRange around(LineRange commented, Text code) {
        return code.clamp(commented.start() - above, commented.end() + below);
    }

    SuggestionBlock reindented(String from, String to) {
        return isFlattened
                ? this
                : new SuggestionBlock(Layout.reindented(lines, from, to), above, below, /* isFlattened= */ false);
    }

    Replacement replacing(LineRange range, Text code) {
        return new Replacement(
                range,
                isFlattened && range.start() < code.size()
                        ? Layout.reindented(lines, "", Layout.indentation(code.line(range.start())))
                        : lines);
    }
}
