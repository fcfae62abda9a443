package dev.coedpilot.engine.follow.literals;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a literal says: its escapes are resolved, and each placeholder or wildcard is one character, a hole. */
final class Wording {
    static final char HOLE = '\uE000';

    /** It is filled with a quoted value, as {@code %q} and {@code {name!r}} are. */
    private static final char QUOTING_HOLE = '\uE001';

    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{[^{}]*+(?:\\{[^{}]*+\\}[^{}]*+)?\\}"
            + "|\\{(?![\\s\"]|'\\w+':)[^{}]*+\\}"
            + "|%(?:\\(\\w+\\)|\\[\\d\\]|\\d\\$)?[-+#0]?\\d*+(?:\\.\\d+)?[sdvqrfwxTgcojO]"
            + "|\\.[*+]\\??|\\\\{1,2}[dwS][*+]"
            + "|(?<=/)(?::[A-Za-z]\\w*+|<[\\w:]++>)");
    private static final Pattern ESCAPE = Pattern.compile("\\\\{1,3}[\\p{Punct}&&[^\\\\]]|\\\\[\\\\nrt]");

    private final String text;

    /** Where each character is written, and last the end. */
    private final int[] offsets;

    private Wording(String text, int[] offsets) {
        this.text = text;
        this.offsets = offsets;
    }

    static Wording of(String written) {
        StringBuilder text = new StringBuilder();
        int[] offsets = new int[written.length() + 1];
        Matcher placeholder = PLACEHOLDER.matcher(written).useTransparentBounds(true);
        Matcher escape = ESCAPE.matcher(written);
        for (int at = 0; at < written.length(); ) {
            offsets[text.length()] = at;
            char first = written.charAt(at);
            if ("${%.\\:<".indexOf(first) >= 0
                    && placeholder.region(at, written.length()).lookingAt()) {
                text.append(placeholder.group().matches("%.*[qrj]|.*!r\\}") ? QUOTING_HOLE : HOLE);
                at = placeholder.end();
            } else if (first == '\\' && escape.region(at, written.length()).lookingAt()) {
                at = escape.end();
                int control = "nrt".indexOf(written.charAt(at - 1));
                text.append(control < 0 ? written.charAt(at - 1) : "\n\r\t".charAt(control));
            } else {
                text.append(first);
                at++;
            }
        }
        offsets[text.length()] = written.length();
        return new Wording(text.toString(), offsets);
    }

    String text() {
        return text;
    }

    int offsetOf(int index) {
        return offsets[index];
    }

    boolean hasHoles() {
        return text.chars().anyMatch(Wording::isHole);
    }

    static boolean isHole(int character) {
        return character == HOLE || character == QUOTING_HOLE;
    }

    /** What stands between the holes. */
    static Stream<String> piecesOf(String text) {
        return Stream.of(text.split("[" + HOLE + QUOTING_HOLE + "]", -1));
    }

    static boolean isInWord(int character) {
        return Character.isLetterOrDigit(character) || character == '_';
    }

    /** In backticks, on one line and of a length that fits a reason. */
    static String quoted(String text) {
        String shown = text.strip()
                .replace(HOLE, '…')
                .replace(QUOTING_HOLE, '…')
                .replace('`', '\'')
                .replaceAll("\\s+", " ");
        return "`"
                + (shown.codePointCount(0, shown.length()) > 60
                        ? shown.substring(0, shown.offsetByCodePoints(0, 59)) + "…"
                        : shown)
                + "`";
    }
}
