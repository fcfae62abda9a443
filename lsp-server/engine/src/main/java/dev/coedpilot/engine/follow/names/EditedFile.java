package dev.coedpilot.engine.follow.names;

import dev.coedpilot.engine.follow.FollowInput;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.syntax.Node;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A file before and after the user's edits. */
final class EditedFile {
    /** Each costs a search of the file, and edits with more are pasted data. */
    static final int MAX_NAMES = 300;

    private final Code now;
    private final Code before;

    private final Map<Edit, List<Node>> taken = new LinkedHashMap<>();
    private final List<Mention> brought;
    private final BitSet edited;

    /** A name in an edit's new or old lines. */
    record Mention(Node node, Edit edit) {
        String name() {
            return node.text();
        }
    }

    private EditedFile(Code now, Code before, List<Edit> edits, FollowInput input) {
        this.now = now;
        this.before = before;

        edited = input.prediction().editedLines(now.path());
        List<Mention> all = new ArrayList<>();
        for (Edit edit : edits) {
            List<Node> old = before.namesIn(input.rangeBefore(edit));
            List<Node> present = now.namesIn(edit.range());
            taken.put(edit, onlyIn(before, old, now, present).toList());
            onlyIn(now, present, before, old).forEach(name -> all.add(new Mention(name, edit)));
        }
        brought = List.copyOf(all);
    }

    static Optional<EditedFile> of(String path, List<Edit> edits, Project project) {
        FollowInput input = project.input();
        return project.code(path)
                .flatMap(now -> input.before()
                        .file(path)
                        .map(before -> new EditedFile(now, new Code(before, now.dialect()), edits, input)));
    }

    /** Whether the edits leave a syntax error, which may hide declarations and uses from the tree. */
    boolean isBroken() {
        return now.file().errors().size() > before.file().errors().size();
    }

    /** Whether a name may be declared although the tree does not show it. */
    boolean mayHide(String name) {
        return isBroken()
                && (!before.named(name).isEmpty() || before.importOf(name).isPresent());
    }

    Code now() {
        return now;
    }

    Code before() {
        return before;
    }

    /** Latest first. */
    Set<Edit> edits() {
        return taken.keySet();
    }

    boolean isEdited(int line) {
        return edited.get(line);
    }

    /** The names in each edit's new lines that its old lines do not have in that role. */
    List<Mention> brought() {
        return brought;
    }

    /** The reverse. Their nodes are those of the file before. */
    List<Mention> taken() {
        return edits().stream()
                .flatMap(edit -> taken(edit).map(name -> new Mention(name, edit)))
                .toList();
    }

    private Stream<Node> taken(Edit edit) {
        return taken.getOrDefault(edit, List.of()).stream();
    }

    private static Stream<Node> onlyIn(Code code, List<Node> names, Code other, List<Node> others) {
        Set<String> known = others.stream().map(name -> role(other, name)).collect(Collectors.toSet());
        return names.stream().filter(name -> !known.contains(role(code, name)));
    }

    private static String role(Code code, Node name) {
        return (code.declares(name) ? "=" : code.followsDot(name) ? "." : code.isKey(name) ? ":" : "") + name.text();
    }

    /** The old name that stood between the same signs, if the edit took it away. */
    Optional<Node> replacedBy(Mention mention) {
        Node name = mention.node();
        return taken(mention.edit())
                .filter(old -> before.signBefore(old).equals(now.signBefore(name))
                        && before.signAfter(old).equals(now.signAfter(name)))
                .max(Comparator.comparingDouble(old -> Likeness.of(old.text(), name.text())));
    }
}
