package dev.coedpilot.engine.syntax;

import java.util.Optional;

/**
 * New characters for a span.
 *
 * @param copied code that follows the text, as an argument does that changes its place. Other edits inside it go along.
 */
public record TextEdit(Span span, String text, Optional<Span> copied) {
    public TextEdit(Span span, String text) {
        this(span, text, Optional.empty());
    }

    public static TextEdit insert(int offset, String text) {
        return new TextEdit(Span.at(offset), text);
    }

    public static TextEdit delete(Span span) {
        return new TextEdit(span, "");
    }
}
