package dev.coedpilot.engine.review.llm;

import dev.coedpilot.engine.model.ChatModel;
import dev.coedpilot.engine.review.ReviewRequest;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;

/**
 * The part of a file that an LLM gets to see, and the part of that which its reply can change.
 */
record Region(LineRange shown, LineRange editable) {
    private static final int CONTEXT_LINES = 5;
    private static final int MAX_LINES = 80;
    private static final int MAX_CHARACTERS = 16_000;

    /** The commented statements, with the blocks that they open; without commented lines, all of a short text. */
    static Region of(ReviewRequest request) {
        Text code = request.code();
        LineRange lines = request.lines().orElse(new LineRange(0, code.size()));
        LineRange statements = lines.isEmpty() ? lines : Layout.statements(code, lines);
        LineRange editable = statements.size() <= MAX_LINES ? statements : lines;
        Region region =
                new Region(code.clamp(editable.start() - CONTEXT_LINES, editable.end() + CONTEXT_LINES), editable);
        if (editable.size() > MAX_LINES
                || String.join("\n", code.lines(region.shown)).length() > MAX_CHARACTERS) {
            throw new ChatModel.Failure(
                    "the LLM gets at most " + MAX_LINES + " lines and " + MAX_CHARACTERS + " characters to revise");
        }
        return region;
    }

    Region narrowedTo(LineRange lines) {
        return new Region(shown, lines);
    }
}
