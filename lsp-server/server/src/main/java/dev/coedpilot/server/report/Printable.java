package dev.coedpilot.server.report;

import java.util.Locale;
import java.util.regex.Pattern;

/** Makes text from users' files safe to show. */
public final class Printable {
    /** Control characters but the tab, and those that turn the direction of writing. */
    private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069&&[^\\t]]");

    private Printable() {}

    /** One line that a terminal shows and does not obey. */
    public static String line(String text) {
        return UNSAFE.matcher(text)
                .replaceAll(found -> String.format(
                        Locale.ROOT, "<U+%04X>", (int) found.group().charAt(0)));
    }

    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
