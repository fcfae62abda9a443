package dev.coedpilot.syntax.python.fix;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.python.resolve.Meaning;
import dev.coedpilot.syntax.python.resolve.Meaning.Symbol;
import dev.coedpilot.syntax.python.resolve.Project;
import dev.coedpilot.syntax.python.resolve.Type;
import dev.coedpilot.syntax.python.resolve.Type.Foreign;
import dev.coedpilot.syntax.python.resolve.Type.Shape;
import dev.coedpilot.syntax.python.tree.Binding;
import dev.coedpilot.syntax.python.tree.Signatures;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The types that a place allows: what is declared for where a value is returned, assigned, passed or stored. */
record Expectations(Project project, SourceFile file) {
    private static final List<Type> TEXT = Foreign.of("str", List.of());

    /** Functions of the standard library whose first argument is a string, a number or a path. */
    private static final String TAKES_SINGLE = "builtins\\.(abs|chr|float|int|open|ord|range|round)|time\\.sleep"
            + "|os\\.path\\.(?!common)\\w+|os\\.(chdir|fspath|getenv|listdir|makedirs|mkdir|remove|stat|unlink)"
            + "|pathlib\\.\\w*Path|re\\.[a-z]+|json\\.loads|math\\.(ceil|floor|log\\d*|sqrt)|base64\\.\\w+"
            + "|urllib\\.parse\\.(url(parse|split|join|defrag)|(un)?quote\\w*|parse_qsl?)|importlib\\.import_module"
            + "|textwrap\\.[a-z]+|gettext\\.gettext|shlex\\.(quote|split)|io\\.(Bytes|String)IO";

    List<Type> of(Node value) {
        Node up = value.parent().orElseThrow();
        return switch (up.type()) {
            case "return_statement" -> ofResult(up, /* isYielded= */ false);
            case "yield" ->
                up.childOfType("from").isPresent()
                        ? Foreign.of("iterable", List.of(ofResult(up, /* isYielded= */ true)))
                        : ofResult(up, /* isYielded= */ true);
            case "assignment" -> value.field().equals("right") ? ofTarget(up) : Type.UNKNOWN;
            case "typed_default_parameter" -> declared(file, up);
            case "keyword_argument" -> ofArgument(up);
            case "argument_list", "call" -> ofArgument(value);
            case "subscript" -> value.field().equals("subscript") ? ofIndex(up) : Type.UNKNOWN;
            case "parenthesized_expression" -> of(up);
            case "list", "set", "list_comprehension", "set_comprehension", "generator_expression" ->
                Type.inside(of(up), Foreign::elements);
            case "tuple", "expression_list" ->
                Type.inside(
                        of(up),
                        type -> type.shape() == Shape.TUPLE && Signatures.tupleLength(up) > 0
                                ? type.argument(up.parts().indexOf(value))
                                : type.elements());
            case "pair" ->
                Type.inside(
                        of(up.parent().orElseThrow()),
                        type -> type.shape() == Shape.MAPPING
                                ? type.argument(value.field().equals("key") ? 0 : 1)
                                : Type.UNKNOWN);
            case "lambda" ->
                Type.inside(of(up), type -> type.shape() == Shape.CALLABLE ? type.argument(0) : Type.UNKNOWN);
            default -> Type.UNKNOWN;
        };
    }

    private List<Type> declared(SourceFile where, Node holder) {
        return project.declaredBy(where, holder).orElse(Type.UNKNOWN);
    }

    private List<Type> declared(Binding binding) {
        return declared(binding.scope().file(), binding.node());
    }

    private List<Type> ofResult(Node statement, boolean isYielded) {
        return statement
                .ancestor(Trees.FUNCTION, "lambda")
                .filter(function -> isYielded == Trees.isGenerator(function))
                .flatMap(function -> function.child("return_type"))
                .map(type -> project.allowedBy(file, type))
                .map(types -> isYielded ? Type.inside(types, Foreign::elements) : types)
                .orElse(Type.UNKNOWN);
    }

    private List<Type> ofTarget(Node assignment) {
        Node left = assignment.child("left").orElseThrow();
        if (left.is("subscript")) {
            return left.childOfType("slice").isPresent()
                    ? Type.UNKNOWN
                    : Type.inside(typeOf(left, "value"), type -> type.argument(type.shape() == Shape.MAPPING ? 1 : 0));
        }
        return project.declaredBy(file, assignment).or(() -> declaredFor(left)).orElse(Type.UNKNOWN);
    }

    /** What is declared for a variable, field or property, wherever that is. */
    Optional<List<Type>> declaredFor(Node target) {
        Node name = target.child("attribute").orElse(target);
        List<Meaning> found = name.isName() ? project.names().at(file, name) : List.of();
        if (found.size() != 1 || !(found.get(0) instanceof Symbol symbol)) {
            return Optional.empty();
        }
        return (symbol.isMember() ? project.classes().members(symbol.scope(), symbol.name()) : List.of(symbol))
                .stream()
                        .flatMap(each -> each.bindings().stream())
                        .flatMap(each -> each.isDefinition() && Trees.hasDecorator(each.node(), "setter")
                                ? each.body().names().stream()
                                        .skip(1)
                                        .limit(1)
                                        .map(value ->
                                                each.body().bindings(value).get(0))
                                : Stream.of(each))
                        .filter(each -> !each.node().text().startsWith("*"))
                        .flatMap(each -> project.declaredBy(each.scope().file(), each.node()).stream())
                        .findFirst();
    }

    private List<Type> ofIndex(Node subscript) {
        return Type.inside(typeOf(subscript, "value"), type -> switch (type.shape()) {
            case MAPPING -> type.argument(0);
            case SERIES, TUPLE, PLAIN -> Type.PLAIN;
            case CALLABLE, HOLDER, OTHER -> Type.UNKNOWN;
        });
    }

    private List<Type> ofArgument(Node argument) {
        Optional<Node> call = argument.ancestor("call", Trees.CLASS)
                .filter(each -> each.is("call") && Trees.arguments(each).contains(argument));
        if (call.isEmpty()) {
            return Type.UNKNOWN;
        }
        Optional<Binding> filled = project.filledBy(file, argument);
        if (filled.isPresent() || argument.is("keyword_argument")) {
            return filled.map(this::declared).orElse(Type.UNKNOWN);
        }
        int index = Trees.arguments(call.get()).indexOf(argument);
        if (Trees.arguments(call.get()).stream()
                .limit(index)
                .anyMatch(each -> each.text().startsWith("*"))) {
            return Type.UNKNOWN;
        }
        List<Type> callee = typeOf(call.get(), "function");
        if (callee.size() == 1 && callee.get(0) instanceof Meaning.Library function) {
            return takesSingle(function.name(), index) ? Type.PLAIN : Type.UNKNOWN;
        }
        if (Fit.all(callee, type -> type.parameters().isPresent())) {
            return Type.inside(callee, type -> type.argument(index + 1));
        }
        return Type.inside(
                typeOf(call.get().child("function").orElseThrow(), "object"),
                receiver -> ofMethod(receiver, Trees.lastName(call.get()), index));
    }

    private static boolean takesSingle(String function, int index) {
        return function.matches("os\\.path\\.join|builtins\\.range|urllib\\.parse\\.urljoin")
                || (index == 0 && function.matches(TAKES_SINGLE))
                || (index == 1
                        && function.matches("builtins\\.(get|set|has)attr|re\\.((full)?match|search|split|find.*)"));
    }

    private static List<Type> ofMethod(Foreign receiver, String method, int index) {
        return switch (receiver.shape() + " " + method + " " + index) {
            case "SERIES append 0", "SERIES appendleft 0", "SERIES add 0", "SERIES insert 1" -> receiver.argument(0);
            case "SERIES extend 0" -> Foreign.of("iterable", receiver.arguments());
            case "MAPPING get 0", "MAPPING pop 0", "MAPPING setdefault 0" -> receiver.argument(0);
            case "MAPPING setdefault 1" -> receiver.argument(1);
            case "PLAIN join 0" -> Foreign.of("iterable", List.of(receiver.is("str") ? TEXT : Type.PLAIN));
            case "PLAIN startswith 0", "PLAIN endswith 0" ->
                Type.union(List.of(Type.PLAIN, Foreign.of("tuple", List.of())), option -> option);
            default -> receiver.is("str|bytes") && !method.matches("format.*|.*trans.*") ? Type.PLAIN : Type.UNKNOWN;
        };
    }

    private List<Type> typeOf(Node node, String field) {
        return node.child(field).map(child -> project.typeOf(file, child)).orElse(Type.UNKNOWN);
    }
}
