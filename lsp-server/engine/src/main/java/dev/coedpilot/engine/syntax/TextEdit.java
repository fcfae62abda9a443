package dev.coedpilot.engine.syntax;

/** New characters for a span. */
public record TextEdit(Span span, String text) {
    public static TextEdit insert(int offset, String text) {
        return new TextEdit(Span.at(offset), text);
    }

    public static TextEdit delete(Span span) {
        return new TextEdit(span, "");
    }
}
