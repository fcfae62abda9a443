package dev.coedpilot.syntax.ecmascript.resolve;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.closest;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isClass;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isTypeScript;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.namedBy;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.referenceOf;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Use;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The classes and object literals that lack a required member of their type. */
final class Implementers {
    private final Project project;
    private final Declaration member;
    private final Map<Node, SourceFile> lacking = new LinkedHashMap<>();

    Implementers(Project project, Declaration member) {
        this.project = project;
        this.member = member;
    }

    Map<Node, SourceFile> lacking() {
        Node owner = project.members.ownerOf(member.nameNode());
        Set<Node> seen = new HashSet<>(List.of(owner));
        Deque<Node> open = new ArrayDeque<>(seen);
        while (!open.isEmpty()) {
            Node type = open.pop();
            Node name = nameOf(type.is("object_type") ? parent(type) : type);
            for (Use use :
                    name.isName() ? new UsageSearch(project, name, 0).run().uses() : List.<Use>of()) {
                Node reference = referenceOf(use.file().root().at(use.name().start()));
                Node clause = parent(parent(reference).is("generic_type") ? parent(reference) : reference);
                Node subtype = closest(clause, each -> isClass(each) || each.is("interface_declaration"));
                if (!clause.is("extends_clause", "implements_clause", "extends_type_clause") || !seen.add(subtype)) {
                    continue;
                }
                if (isClass(subtype) && lacksIt(subtype, clause.is("implements_clause"))) {
                    lacking.put(subtype, use.file());
                } else if (!subtype.is("class_declaration", "class")) {
                    open.add(subtype);
                }
            }
        }
        for (String word : wordsOfLiterals(owner)) {
            project.codebase.filesWith(project.language, word).stream()
                    .filter(file -> isTypeScript(file.path()))
                    .forEach(this::addLiterals);
        }
        return lacking;
    }

    /** An abstract class must repeat what it implements, but may leave what it inherits to its subclasses. */
    private boolean lacksIt(Node type, boolean isImplemented) {
        Meaning meaning = project.members.of(project.types.instanceOf(type), member.name());
        if (meaning.isMissing()) {
            return isImplemented;
        }
        return !type.is("abstract_class_declaration")
                && !meaning.names().isEmpty()
                && meaning.names().stream().allMatch(name -> holds(namedBy(name), "abstract"));
    }

    /** A literal that is passed to a function need not name its type, but it has the other required members. */
    private List<String> wordsOfLiterals(Node owner) {
        Stream<String> required = otherRequired(owner)
                .sorted(Comparator.comparingInt(word ->
                        project.codebase.pathsWith(project.language, word).size()))
                .limit(1);
        return Stream.concat(member.owner().map(Declaration::name).stream(), required)
                .toList();
    }

    private Stream<String> otherRequired(Node owner) {
        return Members.bodyOf(owner).parts().stream()
                .filter(each -> !each.equals(member.node())
                        && !holds(each, "?")
                        && nameOf(each).isName())
                .map(each -> nameOf(each).text());
    }

    private void addLiterals(SourceFile file) {
        project.index(file);
        for (Node value : file.root().subtree()) {
            if (value.is("object")
                    && project.members.of(new Type.Value(value), member.name()).isMissing()
                    && isRequiredBy(project.demands.ofLiteral(value))) {
                lacking.put(value, file);
            }
        }
    }

    private boolean isRequiredBy(Type expected) {
        List<Type> parts = project.types.alternatives(expected).parts();
        return !parts.isEmpty() && parts.stream().allMatch(this::requiresIt);
    }

    private boolean requiresIt(Type type) {
        if (type instanceof Type.Intersection all) {
            return all.parts().stream().map(project.types::resolve).anyMatch(this::requiresIt)
                    && !all.parts().contains(Type.Plain.UNKNOWN);
        }
        return type instanceof Type.Instance instance
                && !project.members.isMapped(instance)
                && project.members.of(type, member.name()).names().equals(List.of(member.nameNode()));
    }
}
