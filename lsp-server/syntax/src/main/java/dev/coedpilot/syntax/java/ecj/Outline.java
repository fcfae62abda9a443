package dev.coedpilot.syntax.java.ecj;

import dev.coedpilot.engine.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Skims a text for its package and top-level types, which must be known of far more files than can be parsed. */
final class Outline {
    private static final Set<String> TYPE_KEYWORDS = Set.of("class", "interface", "enum", "record");

    private final List<String> lines;
    private int line;
    private int column;
    private int depth;

    private Outline(Text text) {
        lines = text.lines();
    }

    static String packageOf(Text text) {
        Outline outline = new Outline(text);
        String word = outline.next();
        while (!word.isEmpty() && !word.equals("package") && !word.equals("import") && !TYPE_KEYWORDS.contains(word)) {
            word = outline.next();
        }
        List<String> parts = new ArrayList<>();
        if (word.equals("package")) {
            for (word = outline.next(); !word.isEmpty() && !word.equals(";"); word = outline.next()) {
                parts.add(word);
            }
        }
        return String.join(".", parts);
    }

    static List<String> typesOf(Text text) {
        Outline outline = new Outline(text);
        List<String> names = new ArrayList<>();
        boolean isImport = false;
        String previous = "";
        for (String word = outline.next(); !word.isEmpty(); word = outline.next()) {
            isImport = word.equals("import") || word.equals("package") || (isImport && !word.equals(";"));
            if (!isImport && TYPE_KEYWORDS.contains(previous) && !word.equals(";")) {
                names.add(word);
            }
            previous = word;
        }
        return names;
    }

    /** The next word or semicolon outside all brackets; empty at the end. */
    private String next() {
        while (line < lines.size()) {
            String text = lines.get(line);
            if (column >= text.length()) {
                line++;
                column = 0;
                continue;
            }
            int start = column;
            char first = text.charAt(column++);
            if (first == '/' && text.startsWith("//", start)) {
                column = text.length();
            } else if (first == '/' && text.startsWith("/*", start)) {
                column++;
                skipPast("*/", /* hasEscapes= */ false, /* spansLines= */ true);
            } else if (first == '"' && text.startsWith("\"\"\"", start)) {
                column += 2;
                skipPast("\"\"\"", /* hasEscapes= */ true, /* spansLines= */ true);
            } else if (first == '"' || first == '\'') {
                skipPast(String.valueOf(first), /* hasEscapes= */ true, /* spansLines= */ false);
            } else if (first == '{' || first == '(') {
                depth++;
            } else if (first == '}' || first == ')') {
                depth = Math.max(0, depth - 1);
            } else if (depth == 0 && first == ';') {
                return ";";
            } else if (depth == 0
                    && Character.isJavaIdentifierStart(first)
                    && !Character.isIdentifierIgnorable(first)) {
                while (column < text.length() && Character.isJavaIdentifierPart(text.charAt(column))) {
                    column++;
                }
                return text.substring(start, column);
            }
        }
        return "";
    }

    private void skipPast(String end, boolean hasEscapes, boolean spansLines) {
        while (line < lines.size()) {
            String text = lines.get(line);
            while (column < text.length()) {
                if (text.startsWith(end, column)) {
                    column += end.length();
                    return;
                }
                column += hasEscapes && text.charAt(column) == '\\' ? 2 : 1;
            }
            if (!spansLines) {
                return;
            }
            line++;
            column = 0;
        }
    }
}
