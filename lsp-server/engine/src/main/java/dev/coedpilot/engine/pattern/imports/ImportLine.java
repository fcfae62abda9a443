package dev.coedpilot.engine.pattern.imports;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One line that imports names, in the syntax of Java, Kotlin, Go, Python, JavaScript or TypeScript.
 *
 * @param names those that it brings into the file
 * @param module where they come from if they stand in a list that could hold more; otherwise empty
 */
public record ImportLine(String text, List<String> names, String module) {
    private static final Pattern FROM_LIST = Pattern.compile("from\\s+(\\S+)\\s+import\\s+(?<list>\\w[\\w\\s,]*?)\\s*");
    private static final Pattern BRACED_LIST = Pattern.compile(
            "(?:import(?: type)?|const|let|var)\\s*\\{\\s*(?<list>\\w[\\w\\s,$]*?)\\s*}\\s*(?:from|=\\s*require\\()\\s*['\"](?<module>[^'\"]+)['\"]\\)?\\s*;?\\s*");
    private static final Pattern ONE_NAME =
            Pattern.compile("import\\s+(?:type\\s+|\\*\\s+as\\s+)?([\\w$]+)\\s+from\\s+['\"][^'\"]+['\"]\\s*;?\\s*"
                    + "|(?:const|let|var)\\s+([\\w$]+)\\s*=\\s*require\\(['\"][^'\"]+['\"]\\)(?:\\.\\w+)?\\s*;?\\s*"
                    + "|import\\s+[\\w.]+\\s+as\\s+(\\w+)\\s*");
    private static final Pattern DOTTED = Pattern.compile("import\\s+(?:static\\s+)?([\\w.]+)\\s*;?\\s*");
    private static final Pattern GO =
            Pattern.compile("(?:import |\\t)(?:([A-Za-z]\\w*) )?\"(?:[\\w./-]+?/)??(\\w+)(?:/v\\d+)?\"\\s*");

    public static Optional<ImportLine> parse(String line, String extension) {
        if (extension.equals("go")) {
            Matcher go = GO.matcher(line);
            return go.matches() ? single(line, go.group(go.group(1) == null ? 2 : 1)) : Optional.empty();
        }
        Matcher from = FROM_LIST.matcher(line);
        Matcher braced = BRACED_LIST.matcher(line);
        if (from.matches() || braced.matches()) {
            boolean isFrom = from.matches();
            List<String> names = items((isFrom ? from : braced).group("list")).stream()
                    .map(ImportLine::boundName)
                    .toList();
            return Optional.of(new ImportLine(line, names, isFrom ? from.group(1) : braced.group("module")));
        }
        Matcher one = ONE_NAME.matcher(line);
        if (one.matches()) {
            return single(
                    line,
                    Stream.of(one.group(1), one.group(2), one.group(3))
                            .filter(Objects::nonNull)
                            .findFirst()
                            .orElseThrow());
        }
        Matcher dotted = DOTTED.matcher(line);
        if (dotted.matches()) {
            List<String> path = List.of(dotted.group(1).split("\\.", -1));
            return single(line, path.get(extension.equals("py") ? 0 : path.size() - 1));
        }
        return Optional.empty();
    }

    private static Optional<ImportLine> single(String line, String name) {
        return Optional.of(new ImportLine(line, List.of(name), ""));
    }

    /** The entries of its list, with their aliases. It must have a {@link #module}. */
    public List<String> items() {
        return items(list().group("list"));
    }

    private static List<String> items(String list) {
        return Stream.of(list.split(",", -1))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    /** As in {@code a as b}. */
    private static String boundName(String item) {
        return item.substring(item.lastIndexOf(' ') + 1);
    }

    /** Whether it means something else in another folder. */
    public boolean isRelative() {
        return text.contains("'.") || text.contains("\".") || module.startsWith(".");
    }

    /** No lines if nothing is left. */
    public List<String> without(String name) {
        return names.size() == 1
                ? List.of()
                : List.of(withItems(
                        items -> items.removeIf(item -> boundName(item).equals(name))));
    }

    /** The import of this name alone. */
    public ImportLine only(String name) {
        return names.size() == 1
                ? this
                : new ImportLine(
                        withItems(
                                items -> items.removeIf(item -> !boundName(item).equals(name))),
                        List.of(name),
                        module);
    }

    /** Whether another list could be part of this one. TypeScript's lists of types hold no values. */
    public boolean canTake(ImportLine other) {
        return !module.isEmpty()
                && module.equals(other.module)
                && text.startsWith("import type") == other.text.startsWith("import type");
    }

    /** With the items of another list, in order if this one is in order. */
    String plus(ImportLine other) {
        return withItems(items -> {
            boolean isSorted = items.equals(items.stream().sorted().toList());
            items.addAll(other.items());
            if (isSorted) {
                Collections.sort(items);
            }
        });
    }

    /** With the items of another list at an index. */
    public String plus(ImportLine other, int index) {
        return withItems(items -> items.addAll(index, other.items()));
    }

    private String withItems(Consumer<List<String>> change) {
        Matcher list = list();
        List<String> items = new ArrayList<>(items(list.group("list")));
        change.accept(items);
        return text.substring(0, list.start("list")) + String.join(", ", items) + text.substring(list.end("list"));
    }

    private Matcher list() {
        return Stream.of(FROM_LIST, BRACED_LIST)
                .map(form -> form.matcher(text))
                .filter(Matcher::matches)
                .findFirst()
                .orElseThrow();
    }
}
