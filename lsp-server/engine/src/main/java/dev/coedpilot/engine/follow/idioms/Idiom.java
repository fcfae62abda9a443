package dev.coedpilot.engine.follow.idioms;

import dev.coedpilot.engine.follow.FollowInput;
import dev.coedpilot.engine.follow.idioms.TreeDiff.Difference;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.text.LineRange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * A change, and the edits that made it.
 *
 * @param examples by path and line
 * @param contexts one for each example
 * @param shared what all of those have
 */
record Idiom(List<Example> examples, List<Context> contexts, Context shared) {
    /** A larger difference is new code rather than an idiom. */
    private static final int MAX_CHARACTERS = 2_000;

    static List<Idiom> learn(FollowInput input) {
        Map<String, List<Edit>> byPath = input.edits().stream()
                .sorted(Comparator.comparingInt(edit -> edit.range().start()))
                .collect(Collectors.groupingBy(Edit::path, TreeMap::new, Collectors.toList()));
        Map<Template, List<Example>> agreeing = new LinkedHashMap<>();
        byPath.forEach((path, edits) -> input.now()
                .file(path)
                .ifPresent(now -> input.before()
                        .file(path)
                        .ifPresent(old -> examples(old, now, edits)
                                .forEach(example -> agreeing.computeIfAbsent(
                                                example.template(), unused -> new ArrayList<>())
                                        .add(example)))));
        return agreeing.values().stream()
                .filter(examples ->
                        examples.stream().noneMatch(example -> renamesDeclaration(example) || changesTag(example)))
                .map(Idiom::of)
                .toList();
    }

    /** An element's two tags are one choice and not two examples, and to change one alone breaks it. */
    private static boolean changesTag(Example example) {
        return example.droppedNames().stream()
                .anyMatch(
                        name -> example.site().file().language().partnerOf(name).isPresent());
    }

    private static Idiom of(List<Example> examples) {
        List<Context> contexts =
                examples.stream().map(example -> Context.of(example.site())).toList();
        return new Idiom(
                examples,
                contexts,
                contexts.stream().reduce(Context::sharedWith).orElseThrow());
    }

    private static List<Example> examples(SourceFile old, SourceFile now, List<Edit> topDown) {
        Set<String> locals = old.declarations().stream()
                .filter(Declaration::isLocal)
                .map(Declaration::name)
                .collect(Collectors.toSet());
        NavigableMap<Integer, Edit> byOldEnd = new TreeMap<>();
        int shift = 0;
        for (Edit edit : topDown) {
            shift += edit.change().before().size() - edit.range().size();
            byOldEnd.put(edit.range().end() + shift, edit);
        }
        List<Example> examples = new ArrayList<>();
        for (Difference difference : TreeDiff.between(old, now)) {
            if (isSound(difference.before())
                    && isSound(difference.after())
                    && !addsOrDropsImport(old, now, difference)) {
                int line = old.lineOf(difference.before().get(0).start());
                Map.Entry<Integer, Edit> cause =
                        Objects.requireNonNullElse(byOldEnd.ceilingEntry(line), byOldEnd.lastEntry());
                Edit edit = cause.getValue();
                Example example = Example.of(edit, difference, old, now, locals);
                if (example.changesTokens() && isWorkOf(edit, difference, old, cause.getKey())) {
                    examples.add(example);
                }
            }
        }
        examples.sort(Comparator.comparingInt(example -> example.site().span().start()));
        return examples;
    }

    /** A tree can differ where no line does: an item put into a chain of operators moves each later one up a level. */
    private static boolean isWorkOf(Edit edit, Difference difference, SourceFile old, int oldEnd) {
        LineRange replaced = new LineRange(oldEnd - edit.change().before().size(), oldEnd);
        return Trees.lines(old, Trees.span(difference.before())).collidesWith(replaced)
                || Trees.words(difference.after()).containsAll(Trees.words(difference.before()));
    }

    private static boolean isSound(List<Node> nodes) {
        if (nodes.isEmpty()) {
            return true;
        }
        Span span = Trees.span(nodes);
        return span.end() - span.start() <= MAX_CHARACTERS
                && nodes.get(0).parent().isPresent()
                && nodes.get(0).ancestors().noneMatch(Node::isError)
                && !Trees.leaves(nodes).isEmpty()
                && Trees.leaves(nodes).stream()
                        .allMatch(leaf -> leaf.ancestors().count() < TreeDiff.MAX_DEPTH)
                && nodes.stream().flatMap(node -> node.subtree().stream()).noneMatch(Node::isError);
    }

    /** Whether a file needs an import depends on its code, and not on what other files did. */
    private static boolean addsOrDropsImport(SourceFile old, SourceFile now, Difference difference) {
        boolean isImport = difference.before().stream().anyMatch(node -> Trees.isInImport(old, node))
                || difference.after().stream().anyMatch(node -> Trees.isInImport(now, node));
        if (!isImport) {
            return false;
        }
        Set<String> before = Trees.words(difference.before());
        Set<String> after = Trees.words(difference.after());
        return difference.before().size() != difference.after().size()
                || before.containsAll(after)
                || after.containsAll(before);
    }

    private static boolean renamesDeclaration(Example example) {
        return example.swapsToken() && isDeclaredAt(example.site());
    }

    static boolean isDeclaredAt(Site site) {
        Node token = site.items().get(0).node();
        return token.isName()
                && site.file().declarations().stream()
                        .anyMatch(each -> each.nameNode().equals(token));
    }

    Example first() {
        return examples.get(0);
    }

    Template template() {
        return first().template();
    }

    /** Those that made it. One may hold several examples. */
    List<Edit> edits() {
        return examples.stream().map(Example::edit).distinct().toList();
    }

    Set<String> paths() {
        return examples.stream().map(example -> example.site().path()).collect(Collectors.toCollection(TreeSet::new));
    }
}
