package dev.coedpilot.syntax.go;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a file's text tells without being parsed, which costs a hundred times more.
 *
 * @param constraint its {@code go:build} line; empty if it has none
 * @param names all that it declares at the top level, with methods, and some more
 */
record Outline(String packageName, String constraint, Set<String> names) {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{Nd}_]+");
    private static final Pattern HEADER = Pattern.compile("//[^\\n]*|(?s:/\\*.*?\\*/)|package\\s+(" + WORD + ")");
    private static final Pattern BUILD = Pattern.compile("//(?:go:build| \\+build) (.*)");

    /** A match takes only its keyword, as one in a comment must not use up the next line's. */
    private static final Pattern DECLARATION = Pattern.compile("func\\b(?=\\s*(?:\\([^()]*\\)\\s*)?(" + WORD + "))"
            + "|(?:type|var|const)\\b(?=\\s*(?:(\\()|([\\p{L}\\p{Nd}_, \\t]+(?:(?<=,)\\n[^=]{0,2000})?)))");

    static Outline of(String content) {
        String constraint = "";
        String packageName = "";
        Matcher header = HEADER.matcher(content);
        while (packageName.isEmpty() && header.find()) {
            Matcher build = BUILD.matcher(header.group());
            if (build.matches()) {
                constraint = build.group(1).strip();
            } else if (header.group(1) != null) {
                packageName = header.group(1);
            }
        }
        return new Outline(packageName, constraint, names(content));
    }

    private static Set<String> names(String content) {
        Set<String> names = new HashSet<>();
        Matcher found = DECLARATION.matcher(content);
        int groupEnd = 0;
        while (found.find()) {
            if (found.group(2) == null) {
                addWords(found.group(found.group(1) == null ? 3 : 1), names);
            } else if (found.end() > groupEnd) {
                groupEnd = endOfGroup(content, found.end());
                addWords(content.substring(found.end(), groupEnd), names);
            }
        }
        return names;
    }

    /** A bracket at a line's start may be in a string, so the group is taken to last until a function begins. */
    private static int endOfGroup(String content, int start) {
        int close = content.indexOf("\n)", start);
        int end = close < 0 ? -1 : content.indexOf("\nfunc ", close);
        return end < 0 ? content.length() : end;
    }

    private static void addWords(String text, Set<String> names) {
        WORD.matcher(text).results().forEach(word -> names.add(word.group()));
    }
}
