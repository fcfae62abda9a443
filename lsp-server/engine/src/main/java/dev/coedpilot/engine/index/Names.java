package dev.coedpilot.engine.index;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;

/** Finds names in source text of any language. */
public final class Names {

    /** In a small project a keyword can be as rare as a real name, yet sharing one links nothing. */
    private static final Set<String> KEYWORDS = Set.of("""
            abstract and as async await bool boolean break case catch class const continue def default defer do double \
            elif else enum except export extends false False final finally float fn for from func function if implements \
            import in int interface is let long new nil None not null or package private protected pub public raise \
            return self static struct super switch the this throw throws true True try type undefined var void while with""".split(" "));

    private Names() {}

    /** In order of first appearance. */
    public static Set<String> in(List<String> lines) {
        Set<String> names = new LinkedHashSet<>();
        lines.forEach(line -> forEach(line, names::add));
        return names;
    }

    /** Written out, like {@link #words}, since a regular expression made indexing several times slower. */
    static void forEach(String line, Consumer<String> action) {
        int start = -1;
        for (int at = 0; at <= line.length(); at++) {
            int character = at < line.length() ? line.codePointAt(at) : ' ';
            boolean isInName = Character.isLetter(character)
                    || character == '_'
                    || character == '$'
                    || (start >= 0 && Character.isDigit(character));
            if (isInName && start < 0) {
                start = at;
            } else if (!isInName && start >= 0) {
                action.accept(line.substring(start, at));
                start = -1;
            }
            at += Character.charCount(character) - 1;
        }
    }

    /** The names of {@code lines} that {@code others} lack. */
    public static Set<String> onlyIn(List<String> lines, List<String> others) {
        Set<String> names = in(lines);
        names.removeAll(in(others));
        return names;
    }

    /** A name split at case changes and underscores, in lower case: {@code parseHTTPHeader} has three words. */
    public static List<String> words(String name) {
        List<String> words = new ArrayList<>();
        int start = 0;
        for (int at = 0; at <= name.length(); at++) {
            boolean isLetter = at < name.length() && Character.isLetter(name.charAt(at));
            if (!isLetter || startsWord(name, at)) {
                if (at - start > 1) {
                    words.add(name.substring(start, at).toLowerCase(Locale.ROOT));
                }
                start = isLetter ? at : at + 1;
            }
        }
        return words;
    }

    private static boolean startsWord(String name, int at) {
        return at > 0
                && Character.isUpperCase(name.charAt(at))
                && (!Character.isUpperCase(name.charAt(at - 1))
                        || (at + 1 < name.length() && Character.isLowerCase(name.charAt(at + 1))));
    }

    public static boolean isKeyword(String name) {
        return KEYWORDS.contains(name);
    }
}
