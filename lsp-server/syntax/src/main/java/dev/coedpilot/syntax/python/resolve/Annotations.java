package dev.coedpilot.syntax.python.resolve;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.syntax.python.resolve.Meaning.Library;
import dev.coedpilot.syntax.python.resolve.Meaning.Symbol;
import dev.coedpilot.syntax.python.resolve.Type.Foreign;
import dev.coedpilot.syntax.python.resolve.Type.Shape;
import dev.coedpilot.syntax.python.tree.Binding;
import dev.coedpilot.syntax.python.tree.Scope;
import dev.coedpilot.syntax.python.tree.Scopes;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The types that one annotation allows. It looks names up by their text, as those in a string have no place in the tree.
 *
 * @param depth how many aliases and brackets lead here
 * @param solved what type variables stand for, by their names
 */
record Annotations(Project project, Scope scope, int offset, int depth, Map<String, List<Type>> solved) {
    private static final int DEEPEST = 8;
    private static final int WIDEST = 40;
    private static final Pattern TYPE_COMMENT = Pattern.compile("[ \\t]*# *type: *(?!ignore)([^#\\s][^#\\r\\n]*)");

    static List<Type> read(Project project, Scopes scopes, Node annotation) {
        return read(project, scopes, annotation, Map.of());
    }

    static List<Type> read(Project project, Scopes scopes, Node annotation, Map<String, List<Type>> solved) {
        return new Annotations(project, scopes.around(annotation), annotation.start(), 0, solved).read(annotation);
    }

    static Optional<List<Type>> declared(Project project, Scopes scopes, Node holder) {
        String content = scopes.file().content();
        Matcher comment = TYPE_COMMENT.matcher(content).region(holder.end(), content.length());
        if (holder.is("assignment") && comment.lookingAt()) {
            return Optional.of(new Annotations(project, scopes.around(holder), holder.start(), 0, Map.of())
                    .parse(comment.group(1)));
        }
        return holder.child("type").map(annotation -> read(project, scopes, annotation));
    }

    private List<Type> parse(String text) {
        return Trees.first(project.language().parse("", "(" + text + ")\n"))
                .flatMap(Trees::first)
                .map(this::read)
                .orElse(Type.UNKNOWN);
    }

    List<Type> read(Node annotation) {
        Node node = Trees.bare(annotation);
        if (depth > DEEPEST) {
            return Type.UNKNOWN;
        }
        Annotations inner = new Annotations(project, scope, offset, depth + 1, solved);
        if (node.is("none")) {
            return List.of();
        }
        if (node.isName() && solved.containsKey(node.text())) {
            return solved.get(node.text());
        }
        if (node.is("union_type", "binary_operator", "tuple")) {
            List<Node> options = node.subtree(Annotations::isUnion).stream()
                    .filter(each -> !isUnion(each) && !each.is("|", ",", "(", ")") && !each.isComment())
                    .toList();
            return options.size() > WIDEST ? Type.UNKNOWN : Type.union(options, inner::read);
        }
        if (node.is("string")) {
            return Trees.content(node)
                    .map(content -> inner.parse(content.text()))
                    .orElse(Type.UNKNOWN);
        }
        List<String> names = Trees.dotted(Trees.typeHead(node));
        return names.isEmpty()
                ? Type.UNKNOWN
                : Type.union(
                        project.names().path(scope, offset, names),
                        meaning -> inner.named(project.names().origin(meaning), Trees.typeArguments(node)));
    }

    private static boolean isUnion(Node node) {
        return node.is("union_type", "binary_operator", "tuple", "type", "parenthesized_expression");
    }

    private List<Type> named(Meaning meaning, List<Node> arguments) {
        if (meaning instanceof Library library) {
            return ofLibrary(library, arguments);
        }
        return meaning instanceof Symbol symbol && depth <= DEEPEST
                ? Type.union(Flow.some(symbol.bindings()), binding -> bound(binding, arguments))
                : Type.UNKNOWN;
    }

    private List<Type> bound(Binding binding, List<Node> arguments) {
        Node node = binding.node();
        if (binding.form() == Binding.Form.CLASS) {
            return List.of(new Type.Instance(binding.body(), each(arguments)));
        }
        Annotations there = new Annotations(project, binding.scope(), node.start(), depth + 1, Map.of());
        if (binding.imported().isPresent()) {
            Meaning target = project.names()
                    .target(binding.scope().file(), binding.imported().get());
            return new Annotations(project, scope, offset, depth + 1, solved)
                    .named(project.names().origin(target), arguments);
        }
        Optional<Node> value = node.child("right")
                .or(() -> node.childOfType("constrained_type")
                        .map(bounded -> bounded.parts().get(bounded.parts().size() - 1)));
        if (value.isPresent() && value.get().is("call")) {
            value = Trees.arguments(value.get()).stream()
                    .filter(argument -> argument.text().matches("(?s)bound\\s*=.*"))
                    .findFirst()
                    .flatMap(bound -> bound.child("value"));
        }
        return value.map(there::read).orElse(Type.UNKNOWN);
    }

    private List<Type> ofLibrary(Library library, List<Node> arguments) {
        String name = library.lastName();
        List<Type> first = arguments.isEmpty() || name.equals("Literal") ? Type.UNKNOWN : read(arguments.get(0));
        return switch (name) {
            case "Optional", "Union" -> Type.union(arguments, this::read);
            case "Annotated", "ClassVar", "Final", "InitVar", "Required", "NotRequired", "Awaitable", "Mapped" -> first;
            case "TypeAlias" -> Type.UNKNOWN;
            case "Coroutine" -> last(arguments);
            case "Callable" -> callable(arguments);
            case "Self" ->
                scope.outwards()
                        .filter(each -> each.is(Scope.Kind.CLASS))
                        .findFirst()
                        .<List<Type>>map(type -> List.of(new Type.Instance(type)))
                        .orElse(Type.UNKNOWN);
            case "type", "Type" -> Type.union(first, Inference::classOf);
            case "tuple", "Tuple" ->
                arguments.isEmpty() || arguments.get(arguments.size() - 1).hasText("...")
                        ? Foreign.of("tuple", List.of(first))
                        : Foreign.tuple(each(arguments));
            default ->
                Builtins.standsIn(name) && Builtins.shapeOf(name) == Shape.OTHER
                        ? Type.UNKNOWN
                        : Foreign.of(library, name.equals("Literal") ? List.of() : each(arguments));
        };
    }

    private List<Type> callable(List<Node> arguments) {
        return arguments.stream()
                .limit(1)
                .map(Trees::bare)
                .filter(list -> list.is("list") && !list.text().matches("(?s).*(\\*|Unpack).*"))
                .findFirst()
                .map(list -> Foreign.callable(each(list.parts()), last(arguments)))
                .orElseGet(() -> Foreign.callable(last(arguments)));
    }

    private List<List<Type>> each(List<Node> arguments) {
        return arguments.stream().map(this::read).toList();
    }

    private List<Type> last(List<Node> arguments) {
        return arguments.isEmpty() ? Type.UNKNOWN : read(arguments.get(arguments.size() - 1));
    }
}
