package dev.coedpilot.syntax.ecmascript.resolve;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.NONE;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isFunction;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.syntax.ecmascript.tree.Binding;
import dev.coedpilot.syntax.ecmascript.tree.Nodes;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names in JSDoc: links, types and {@code @param}. */
final class DocComments {
    private static final Pattern PARAMETER =
            Pattern.compile("@(param|arg|argument|template|typeParam)\\s+(\\{.*\\}\\s*)?\\[?$");
    private static final Pattern LINK = Pattern.compile(
            "(?:@(?:link|linkcode|linkplain|see)\\s+|@(?:param|returns?|type|throws|extends|implements)\\s+\\{(?:[^{}]*[<|(,!? ])?)((?:[\\w$]+[.#])*)$");

    private final Project project;

    DocComments(Project project) {
        this.project = project;
    }

    /** Of a word in a comment; empty if it is only a word. */
    Optional<Meaning> meaningOf(SourceFile file, Node comment, Span word) {
        if (!file.content().startsWith("/**", comment.start())) {
            return Optional.empty();
        }
        String before = file.content(
                new Span(Math.max(comment.start(), file.lineStart(file.lineOf(word.start()))), word.start()));
        String name = file.content(word);
        if (PARAMETER.matcher(before).find()) {
            List<Binding> bindings = project.index(file).bindings(documented(comment), name);
            return bindings.isEmpty() ? Optional.empty() : Optional.of(project.names.follow(bindings));
        }
        Matcher link = LINK.matcher(before);
        if (!link.find()) {
            return Optional.empty();
        }
        List<String> path = List.of((link.group(1) + name).split("[.#]"));
        Meaning meaning = project.names.of(comment, path.get(0), Binding.Space.ANY);
        if (meaning.isMissing() && parent(comment).is("class_body", "interface_body")) {
            meaning = project.members.of(project.types.instanceOf(parent(parent(comment))), path.get(0));
        }
        for (String member : path.subList(1, path.size())) {
            Stream<Type> instances = meaning.names().stream()
                    .map(Nodes::namedBy)
                    .map(each -> each.is("type_alias_declaration")
                            ? new Type.Written(child(each, "value"))
                            : project.types.instanceOf(each));
            meaning = Stream.concat(Stream.of(meaning.type().get()), instances)
                    .map(type -> project.members.of(type, member))
                    .filter(each -> !each.names().isEmpty())
                    .findFirst()
                    .orElse(Meaning.UNKNOWN);
        }
        return Optional.of(meaning);
    }

    /** The first function or generic type in what follows a comment. */
    private static Node documented(Node comment) {
        List<Node> siblings = parent(comment).children();
        return siblings.subList(siblings.indexOf(comment) + 1, siblings.size()).stream()
                .filter(each -> !each.isComment() && !each.is("decorator"))
                .limit(1)
                .flatMap(each ->
                        each
                                .subtree(node -> !isFunction(node) && !node.is("class_body", "object", "arguments"))
                                .stream())
                .filter(node -> isFunction(node) || exists(child(node, "type_parameters")))
                .findFirst()
                .orElse(NONE);
    }
}
