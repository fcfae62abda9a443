package dev.coedpilot.syntax.go;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.syntax.go.Meaning.Imported;
import dev.coedpilot.syntax.go.Meaning.Other;
import dev.coedpilot.syntax.go.Packages.Import;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The imports that one file gains and loses, gathered so that their edits do not collide. */
final class ImportEdits {
    private final Program program;
    private final SourceFile file;

    /** Each new import's name by its path. */
    private final Map<String, String> added = new TreeMap<>();

    private final Set<String> aliased = new HashSet<>();
    private final Set<Import> needed = new HashSet<>();
    private final Set<Import> removed = new LinkedHashSet<>();

    ImportEdits(Program program, SourceFile file) {
        this.program = program;
        this.file = file;
    }

    /** What to write before a member of a package at an offset. Empty if the package's name means something else. */
    Optional<String> qualifier(String path, String name, boolean isAlias, int offset) {
        for (Import each : program.packages.imports(file)) {
            if (each.path().equals(path) && !each.name().equals("_")) {
                needed.add(each);
                return Optional.of(each.name().equals(".") ? "" : each.name() + ".")
                        .filter(unused ->
                                program.scopes(file).local(each.name(), offset).isEmpty());
            }
        }
        String chosen = added.getOrDefault(path, name);
        Meaning taken = program.names.plain(file, chosen, offset);
        boolean isFree = taken == Other.MISSING || (taken instanceof Imported old && removed.contains(old.imported()));
        if (!isFree || (!added.containsKey(path) && added.containsValue(chosen))) {
            return Optional.empty();
        }
        if (added.put(path, chosen) == null && isAlias) {
            aliased.add(path);
        }
        return Optional.of(chosen + ".");
    }

    /** Unless something that is written needs it. */
    void remove(Import imported) {
        removed.add(imported);
    }

    void keep(Import imported) {
        needed.add(imported);
    }

    List<TextEdit> edits() {
        List<TextEdit> edits = new ArrayList<>();
        Deque<String> paths = new ArrayDeque<>(added.keySet());
        List<Node> gone = new ArrayList<>();
        for (Import each : removed) {
            if (needed.contains(each)) {
                continue;
            }
            Optional<String> instead = paths.stream()
                    .filter(path -> Library.isStandard(path) == Library.isStandard(each.path())
                            || program.packages.imports(file).size() == removed.size())
                    .findFirst();
            instead.ifPresentOrElse(
                    path -> {
                        paths.remove(path);
                        edits.add(new TextEdit(each.spec().span(), spec(path)));
                    },
                    () -> gone.add(each.spec()));
        }
        gone.stream().map(spec -> deletion(spec, gone)).distinct().forEach(edits::add);
        List<Import> kept = program.packages.imports(file).stream()
                .filter(each -> !gone.contains(each.spec()) && !each.path().equals("C"))
                .toList();
        if (kept.isEmpty() && !paths.isEmpty()) {
            edits.add(firstDeclaration(paths.stream().map(this::spec).toList()));
        } else {
            paths.forEach(path -> edits.add(insertion(path, kept)));
        }
        return edits;
    }

    private String spec(String path) {
        return (aliased.contains(path) ? added.get(path) + " " : "") + '"' + path + '"';
    }

    private TextEdit deletion(Node spec, List<Node> gone) {
        Node list = Trees.parent(spec);
        Node node = gone.containsAll(list.parts())
                ? spec.ancestor("import_declaration").orElse(spec)
                : spec;
        Span lines = file.wholeLines(node.span());
        String after = file.content(new Span(node.end(), lines.end())).strip();
        if (!file.content(new Span(lines.start(), node.start())).isBlank()
                || !(after.isEmpty() || after.startsWith("//"))) {
            return TextEdit.delete(new Span(
                    node.start(), node.end() + (file.content().startsWith(";", node.end()) ? 1 : 0)));
        }
        // The blank line that set it apart goes with it.
        String content = file.content();
        boolean followsBlank = content.startsWith("\n\n", lines.start() - 2);
        if (content.startsWith("\n", lines.end()) && (followsBlank || content.startsWith("(\n", lines.start() - 2))) {
            return TextEdit.delete(new Span(lines.start(), lines.end() + 1));
        }
        boolean isAlone = followsBlank && content.startsWith(")", lines.end()) && gone.size() == 1;
        return TextEdit.delete(new Span(lines.start() - (isAlone ? 1 : 0), lines.end()));
    }

    private TextEdit firstDeclaration(List<String> specs) {
        Span clause = file.root().childOfType("package_clause").map(Node::span).orElse(Span.at(0));
        String text = specs.size() == 1 ? specs.get(0) : "(\n\t" + String.join("\n\t", specs) + "\n)";
        return TextEdit.insert(file.wholeLines(clause).end(), "\nimport " + text + "\n");
    }

    /** In order among those of its kind, the standard library's or the others. */
    private TextEdit insertion(String path, List<Import> kept) {
        boolean isStandard = Library.isStandard(path);
        List<Import> alike = kept.stream()
                .filter(each -> Library.isStandard(each.path()) == isStandard)
                .toList();
        Optional<Import> previous = alike.isEmpty() && !isStandard
                ? Optional.of(kept.get(kept.size() - 1))
                : alike.stream()
                        .filter(each -> each.path().compareTo(path) < 0)
                        .max(Comparator.comparing(Import::path));
        Node neighbour =
                previous.orElse(alike.isEmpty() ? kept.get(0) : alike.get(0)).spec();
        Node list = Trees.parent(neighbour);
        Span line = file.wholeLines(neighbour.span());
        if (!list.is("import_spec_list") || line.contains(list.start()) || line.contains(list.end() - 1)) {
            Span lines = file.wholeLines(list.span());
            return TextEdit.insert(previous.isPresent() ? lines.end() : lines.start(), "import " + spec(path) + "\n");
        }
        String text = file.indentAt(neighbour.start()) + spec(path) + "\n";
        String gap = alike.isEmpty() ? "\n" : "";
        return previous.isPresent()
                ? TextEdit.insert(line.end(), gap + text)
                : TextEdit.insert(line.start(), text + gap);
    }
}
