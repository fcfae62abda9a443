package dev.coedpilot.syntax.ecmascript.resolve;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.annotation;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.closest;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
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

/** The classes, object literals and arguments that lack a required member of their type. */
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
                    .forEach(file -> addValues(file, owner));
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

    private void addValues(SourceFile file, Node owner) {
        project.index(file);
        for (Node value : file.root().subtree()) {
            boolean lacksIt = value.is("object")
                    ? !isExcused(value)
                            && project.members
                                    .of(new Type.Value(value), member.name())
                                    .isMissing()
                            && isRequiredBy(project.expectations.ofLiteral(value))
                    : value.is("identifier", "member_expression", "new_expression")
                            && parent(value).is("arguments")
                            && isRequiredBy(project.expectations.of(value))
                            && hadOnlyItsShape(value, owner);
            if (lacksIt) {
                lacking.put(value, file);
            }
        }
    }

    /** Its type fitted without naming the owner. A class that may name it is flagged where it is declared. */
    private boolean hadOnlyItsShape(Node value, Node owner) {
        return project.types.resolve(project.inference.typeOf(value)) instanceof Type.Instance type
                && type.declarations().stream().noneMatch(each -> holds(each, "class_heritage"))
                && project.members.of(type, member.name()).isMissing()
                && otherRequired(owner).findAny().isPresent()
                && otherRequired(owner)
                        .noneMatch(name -> project.members.of(type, name).isMissing())
                && !project.narrowing.isTested(value);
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

    /** A cast vouches for it, or it is only a part of what is expected, or it is given a type only where it is used. */
    private static boolean isExcused(Node literal) {
        Node whole = literal;
        while (parent(whole)
                .is(
                        "pair",
                        "object",
                        "array",
                        "parenthesized_expression",
                        "ternary_expression",
                        "binary_expression",
                        "arrow_function")) {
            whole = parent(whole);
        }
        Node around = parent(whole);
        return around.is(
                        "as_expression",
                        "type_assertion",
                        "spread_element",
                        "assignment_pattern",
                        "object_assignment_pattern")
                || (around.is("variable_declarator") && !exists(annotation(around)));
    }
}
