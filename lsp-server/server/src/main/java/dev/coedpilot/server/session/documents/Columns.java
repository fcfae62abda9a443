package dev.coedpilot.server.session.documents;

import dev.coedpilot.engine.text.Splice;
import java.util.List;
import java.util.stream.Stream;

/** What the columns of a client's positions count. */
public enum Columns {
    // In the order of preference. Some editors want all servers of a buffer to agree, and all can do UTF-16.
    UTF_16("utf-16"),
    UTF_8("utf-8"),
    UTF_32("utf-32");

    public final String label;

    Columns(String label) {
        this.label = label;
    }

    public static Columns chosenFrom(List<String> offered) {
        return Stream.of(values())
                .filter(columns -> offered.contains(columns.label))
                .findFirst()
                .orElse(UTF_16);
    }

    int width(String text) {
        return text.codePoints().map(this::width).sum();
    }

    String apply(String content, Splice change) {
        int one = offset(content, change.startLine(), change.startColumn());
        int other = offset(content, change.endLine(), change.endColumn());
        return content.substring(0, Math.min(one, other)) + change.text() + content.substring(Math.max(one, other));
    }

    /**
     * A column past the line means its end, a line past the text the text's end, and a column inside a character its
     * start. In UTF-16 it stays inside: some editors really do change one half of an emoji.
     */
    public int offset(String content, int atLine, int column) {
        int offset = 0;
        for (int line = 0; line < atLine && offset < content.length(); offset++) {
            char character = content.charAt(offset);
            if (character == '\n' || (character == '\r' && !content.startsWith("\n", offset + 1))) {
                line++;
            }
        }
        int left = column;
        while (offset < content.length()) {
            int character = this == UTF_16 ? content.charAt(offset) : content.codePointAt(offset);
            left -= width(character);
            if (left < 0 || character == '\n' || character == '\r') {
                break;
            }
            offset += Character.charCount(character);
        }
        return offset;
    }

    private int width(int character) {
        return switch (this) {
            case UTF_16 -> Character.charCount(character);
            case UTF_8 -> character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
            case UTF_32 -> 1;
        };
    }
}
