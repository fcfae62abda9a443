package dev.coedpilot.server.lsp;

import java.util.List;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.jspecify.annotations.Nullable;

/** What the columns of a client's positions count. */
enum Columns {
    // In the order of preference. Some editors want all servers of a buffer to agree, and all can do UTF-16.
    UTF_16("utf-16"),
    UTF_8("utf-8"),
    UTF_32("utf-32");

    final String label;

    Columns(String label) {
        this.label = label;
    }

    static Columns chosenFrom(List<String> offered) {
        return Stream.of(values())
                .filter(columns -> offered.contains(columns.label))
                .findFirst()
                .orElse(UTF_16);
    }

    int width(String text) {
        return text.codePoints().map(this::width).sum();
    }

    /** Applies one change event; without a range it is the whole text. */
    String apply(String content, @Nullable Range range, String text) {
        if (range == null) {
            return text;
        }
        int one = offset(content, range.getStart());
        int other = offset(content, range.getEnd());
        return content.substring(0, Math.min(one, other)) + text + content.substring(Math.max(one, other));
    }

    /**
     * A column past the line means its end, a line past the text the text's end, and a column inside a character its
     * start. In UTF-16 it stays inside: some editors really do change one half of an emoji.
     */
    int offset(String content, Position position) {
        int offset = 0;
        for (int line = 0; line < position.getLine() && offset < content.length(); offset++) {
            char character = content.charAt(offset);
            if (character == '\n' || (character == '\r' && !content.startsWith("\n", offset + 1))) {
                line++;
            }
        }
        int left = position.getCharacter();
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
