package dev.coedpilot.syntax.python.fix;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.python.resolve.Meaning;
import dev.coedpilot.syntax.python.resolve.Project;
import dev.coedpilot.syntax.python.resolve.Type;
import dev.coedpilot.syntax.python.resolve.Type.Foreign;
import dev.coedpilot.syntax.python.resolve.Type.Instance;
import dev.coedpilot.syntax.python.resolve.Type.Shape;
import dev.coedpilot.syntax.python.tree.Binding;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A written type, and what surely does not fit it. */
record Annotation(Project project, SourceFile file, Node node) {
    private static final Map<String, String> MEMBERS = Map.of(
            "list", "append|clear|copy|count|extend|index|insert|pop|remove|reverse|sort",
            "tuple", "count|index",
            "dict", "clear|copy|fromkeys|get|items|keys|pop|popitem|setdefault|update|values",
            "set",
                    "add|clear|copy|discard|is(subset|superset|disjoint)|pop|remove|union|.*(update|difference|intersection)");

    private static final String NUMBER_MEMBERS =
            "as_integer_ratio|bit_.*|conjugate|denominator|from.*|hex|imag|is_integer|numerator|real|to_bytes";

    Annotation {
        node = Trees.bare(node);
    }

    /** The type that is declared for what a value is returned from, assigned to or passed as. */
    static Optional<Annotation> expectedOf(Project project, SourceFile file, Node value) {
        Optional<Node> own = Trees.parent(value, "return_statement")
                .flatMap(statement -> statement.ancestor(Trees.FUNCTION))
                .filter(function -> Trees.own(function, "yield").isEmpty())
                .flatMap(function -> function.child("return_type"))
                .or(() -> Trees.holder(value, "assignment", "right")
                        .or(() -> Trees.holder(value, "typed_default_parameter", "value"))
                        .flatMap(holder -> holder.child("type")));
        if (own.isPresent()) {
            return own.map(type -> new Annotation(project, file, type));
        }
        Optional<Binding> target = Trees.holder(value, "assignment", "right")
                .flatMap(assignment -> assignment.child("left"))
                .filter(left -> left.is("attribute"))
                .flatMap(left -> left.child("attribute"))
                .map(name -> project.names().at(file, name))
                .flatMap(found -> found.size() == 1 && found.get(0) instanceof Meaning.Symbol symbol
                        ? symbol.bindings().stream().findFirst()
                        : Optional.empty())
                .or(() -> project.filledBy(
                        file, Trees.holder(value, "keyword_argument", "value").orElse(value)));
        return target.flatMap(binding -> binding.node()
                .child("type")
                .map(type -> new Annotation(project, binding.scope().file(), type)));
    }

    List<Type> types() {
        return project.allowedBy(file, node);
    }

    private String head() {
        return Trees.lastName(Trees.typeHead(node)).toLowerCase(Locale.ROOT);
    }

    /** Whether it is one of the built-in classes that a pattern names. */
    boolean is(String names) {
        return head().matches(names)
                && types().stream().allMatch(type -> type instanceof Foreign foreign && foreign.shape() != Shape.OTHER);
    }

    boolean isContainer() {
        return is("list|tuple|dict|set");
    }

    /** What a loop over it gives. */
    Optional<Annotation> element() {
        return is("list|set|frozenset|sequence|collection|iterable|iterator|generator|dict|mapping")
                ? argument(0)
                : Optional.empty();
    }

    /** What an index or key gives. */
    Optional<Annotation> item() {
        return is("dict|mapping") ? argument(1) : is("list|sequence") ? argument(0) : Optional.empty();
    }

    private Optional<Annotation> argument(int index) {
        return Trees.typeArguments(node).stream().skip(index).findFirst().map(this::of);
    }

    private Annotation of(Node other) {
        return new Annotation(project, file, other);
    }

    boolean lacks(String member) {
        return (isContainer() || is("int|float|bool"))
                && !Trees.isDunder(member)
                && !member.matches(MEMBERS.getOrDefault(head(), NUMBER_MEMBERS));
    }

    private Stream<Annotation> options() {
        if (node.is("union_type", "binary_operator")) {
            return node.parts().stream().map(this::of).flatMap(Annotation::options);
        }
        return head().matches("optional|union")
                ? Trees.typeArguments(node).stream().map(this::of).flatMap(Annotation::options)
                : Stream.of(this);
    }

    /** An alias may hide a {@code None}. */
    boolean refusesNone() {
        return isContainer() || is("str|bytes|int|float|bool");
    }

    /** Whether nothing that can be awaited fits it. */
    boolean refusesCoroutine() {
        return !types().isEmpty()
                && types().stream()
                        .allMatch(type -> type instanceof Instance object
                                ? !Trees.hasBase(object.type().node(), "Protocol")
                                : has(type, Shape.PLAIN) || isContainer())
                && !node.text().matches("(?s).*(Await|Corout).*");
    }

    boolean refusesValue(SourceFile where, Node value) {
        if (value.is("none")) {
            return refusesNone();
        }
        List<Type> given = project.typeOf(where, value);
        return !given.isEmpty() && given.stream().allMatch(this::refuses);
    }

    boolean refuses(Annotation given) {
        List<Type> types = given.types();
        return !types.isEmpty()
                && options()
                        .allMatch(option -> types.stream().allMatch(option::refuses)
                                || option.refusesScalar(given)
                                || option.refusesContainer(given));
    }

    private boolean refusesScalar(Annotation given) {
        return (is("str") && given.is("bytes|int|float|bool")) || (is("bytes|int|float|bool") && given.is("str"));
    }

    private boolean refusesContainer(Annotation given) {
        if (!given.isContainer()) {
            return false;
        }
        return (isContainer() && !head().equals(given.head()))
                || is("iterator|generator")
                || (is("(mutable)?mapping") && !given.is("dict"))
                || element().flatMap(own -> given.element().map(own::refuses)).orElse(false);
    }

    private boolean refuses(Type given) {
        return options().allMatch(option -> option.types().stream().allMatch(type -> option.refuses(type, given)));
    }

    private boolean refuses(Type expected, Type given) {
        boolean isScalar = has(given, Shape.PLAIN);
        boolean isSeries = has(given, Shape.SERIES) || has(given, Shape.TUPLE);
        boolean isMapping = has(given, Shape.MAPPING);
        boolean isOwnObject = given instanceof Instance object
                && !project.classes().hasLibraryBase(object.type())
                && !Trees.hasBase(object.type().node(), "Protocol");
        if (expected instanceof Instance instance) {
            // A class with a library's base may be a typed dictionary.
            return !Trees.hasBase(instance.type().node(), "Protocol")
                    && (isScalar
                            || isSeries
                            || (isMapping && !project.classes().hasLibraryBase(instance.type()))
                            || (isOwnObject && given instanceof Instance other && !shareSubclass(instance, other)));
        }
        if (has(expected, Shape.PLAIN)) {
            return isSeries || isMapping || isOwnObject;
        }
        if (has(expected, Shape.CALLABLE)) {
            return isScalar || isSeries || isMapping;
        }
        if (has(given, Shape.TUPLE) && is("list|set|dict")) {
            return true;
        }
        if (given instanceof Foreign series
                && has(given, Shape.SERIES)
                && !series.arguments().isEmpty()) {
            List<Type> items = series.arguments().get(0);
            if (!items.isEmpty()
                    && element()
                            .filter(own -> items.stream().allMatch(own::refuses))
                            .isPresent()) {
                return true;
            }
        }
        return isContainer() && (isScalar || isOwnObject || (is("dict") ? isSeries : isMapping));
    }

    /** A test that is not followed may have shown a value to be of a subclass. */
    private boolean shareSubclass(Instance one, Instance other) {
        return project.classes().descendants(other.type()).stream()
                .anyMatch(type -> project.classes().order(type).contains(one.type()));
    }

    private static boolean has(Type type, Shape shape) {
        return type instanceof Foreign foreign && foreign.shape() == shape;
    }
}
