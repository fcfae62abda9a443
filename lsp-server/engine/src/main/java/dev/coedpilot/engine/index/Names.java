package dev.coedpilot.engine.index;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds names in source text of any language. */
public final class Names {
    private static final Pattern NAME = Pattern.compile("[\\p{L}_$][\\p{L}\\p{N}_$]*");
    private static final Pattern WORD = Pattern.compile("\\p{Lu}?[\\p{Ll}\\p{Lo}]{2,}|\\p{Lu}{2,}(?!\\p{Ll})");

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
        lines.forEach(line -> NAME.matcher(line).results().forEach(name -> names.add(name.group())));
        return names;
    }

    /** The names of {@code lines} that {@code others} lack. */
    public static Set<String> onlyIn(List<String> lines, List<String> others) {
        Set<String> names = in(lines);
        names.removeAll(in(others));
        return names;
    }

    /** A name split at case changes and underscores, in lower case: {@code parseHTTPHeader} has three words. */
    public static List<String> words(String name) {
        return WORD.matcher(name)
                .results()
                .map(word -> word.group().toLowerCase(Locale.ROOT))
                .toList();
    }

    public static boolean isKeyword(String name) {
        return KEYWORDS.contains(name);
    }
}
