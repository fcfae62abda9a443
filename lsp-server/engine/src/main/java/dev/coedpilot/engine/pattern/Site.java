package dev.coedpilot.engine.pattern;

import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;

/**
 * A line at which a rule is tried.
 *
 * @param code the line with those around it
 */
record Site(String path, Text text, int line, TokenizedLines code, Calls calls) {
    /** How far from its anchor a rule can reach. */
    static final int REACH = 15;

    TokenizedLines.Span lineSpan() {
        return code.spanOf(new LineRange(line, line + 1));
    }
}
