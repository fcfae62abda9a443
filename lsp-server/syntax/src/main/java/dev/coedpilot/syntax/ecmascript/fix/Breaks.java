package dev.coedpilot.syntax.ecmascript.fix;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.annotation;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.closest;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isAccessor;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isClass;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isFunction;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isTypeScript;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.namedBy;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Language;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.syntax.ecmascript.resolve.Misfits;
import dev.coedpilot.syntax.ecmascript.tree.Nodes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The values that no longer fit. Our types are only approximate, so one counts only if the baseline has it too and it
 * fitted there. Code that is newer than the baseline was most likely written for the change.
 */
record Breaks(Side before, Side now) {
    boolean isNew(SourceFile file, Node value, BiPredicate<Misfits, Node> misfits) {
        if (!isTypeScript(file.path()) || !misfits.test(now.resolver().misfitsIn(file), value)) {
            return false;
        }
        return before.codebase()
                .file(file.path())
                .filter(old -> {
                    List<Node> twins = twinsIn(old, value);
                    return !twins.isEmpty()
                            && twins.stream()
                                    .noneMatch(twin ->
                                            misfits.test(before.resolver().misfitsIn(old), twin));
                })
                .isPresent();
    }

    /** The nodes with its text, in the same words. */
    private static List<Node> twinsIn(SourceFile file, Node value) {
        Node around = isFunction(parent(value)) || parent(value).is("statement_block", "object", "array")
                ? value
                : parent(value);
        String text = around.text();
        List<Node> twins = new ArrayList<>();
        for (int at = file.content().indexOf(text);
                at >= 0 && !text.isEmpty();
                at = file.content().indexOf(text, at + 1)) {
            int start = at + value.start() - around.start();
            Span span = new Span(start, start + value.end() - value.start());
            Node token = file.root().at(start);
            Stream.concat(Stream.of(token), token.ancestors())
                    .filter(node -> node.span().equals(span)
                            && node.is(value.type())
                            && parent(node).is(parent(value).type()))
                    .findFirst()
                    .ifPresent(twins::add);
        }
        return twins;
    }

    /**
     * Types are structural, so a value is also broken wherever it is handed on as a type that has a member which it lacks,
     * or has differently.
     *
     * @param types only the files that name one of these or a subclass are searched
     */
    List<Repair> handovers(Declaration member, Stream<String> types, String reason) {
        return filesNaming(member.file().language(), types).stream()
                .filter(file -> isTypeScript(file.path()))
                .flatMap(file -> {
                    now.codebase().cancellation().check();
                    return file.root().subtree().stream()
                            .filter(value -> isHandedOn(value)
                                    && isNew(file, value, (misfits, each) -> misfits.isRefusedFor(each, member.name())))
                            .map(value -> Repair.unresolved(file, headOf(value), reason));
                })
                .toList();
    }

    private Set<SourceFile> filesNaming(Language language, Stream<String> types) {
        Set<String> seen = types.collect(Collectors.toCollection(LinkedHashSet::new));
        Deque<String> open = new ArrayDeque<>(seen);
        Set<SourceFile> files = new LinkedHashSet<>();
        while (!open.isEmpty()) {
            String type = open.pop();
            for (SourceFile file : now.codebase().filesWith(language, type)) {
                files.add(file);
                file.names(type).stream()
                        .map(Nodes::referenceOf)
                        .filter(base -> parent(base).is("extends_clause"))
                        .map(base -> nameOf(closest(base, Nodes::isClass)))
                        .filter(Nodes::exists)
                        .map(Node::text)
                        .filter(seen::add)
                        .forEach(open::add);
            }
        }
        return files;
    }

    private static boolean isHandedOn(Node value) {
        if (value.is("property_identifier")) {
            Node member = namedBy(value);
            return parent(member).is("class_body", "interface_body")
                    && (exists(annotation(member)) || isAccessor(member));
        }
        return value.is("shorthand_property_identifier")
                || (value.is(
                                "identifier",
                                "this",
                                "member_expression",
                                "subscript_expression",
                                "call_expression",
                                "new_expression",
                                "await_expression",
                                "arrow_function",
                                "function_expression")
                        && (parent(value).is("arguments", "return_statement", "array", "jsx_expression")
                                || (value.field().matches("value|right|body|consequence|alternative")
                                        && !parent(value).is("for_in_statement"))));
    }

    /** Where a value is flagged, which for a class, function or literal is not all of its lines. */
    static Span headOf(Node value) {
        if (isClass(value) && exists(nameOf(value))) {
            return nameOf(value).span();
        }
        if (!isFunction(value) && !value.is("object", "array", "class")) {
            return value.span();
        }
        return (parent(value).is("variable_declarator")
                        ? nameOf(parent(value))
                        : value.children().get(0))
                .span();
    }
}
