package dev.coedpilot.syntax.ecmascript.resolve;

import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.BOOLEAN;
import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.FOREIGN;
import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.NOTHING;
import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.NUMBER;
import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.PLATFORM;
import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.PRIMITIVE;
import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.STRING;
import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.UNKNOWN;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.NONE;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.annotation;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.closest;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isClass;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.ofType;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.part;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.syntax.ecmascript.scopes.Builtins;
import dev.coedpilot.syntax.ecmascript.tree.Binding;
import dev.coedpilot.syntax.ecmascript.tree.Nodes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Reads the syntax of types. */
final class WrittenTypes {
    private final Project project;
    private final Map<Node, Meaning> references = new HashMap<>();

    WrittenTypes(Project project) {
        this.project = project;
    }

    /** Neither written nor, unless it is {@code this} or keys, a variable: that becomes its constraint. */
    Type resolve(Type type) {
        Type read = unaliased(type);
        return read instanceof Type.Variable variable
                ? project.bounded(UNKNOWN, () -> resolve(constraintOf(variable.declaration())))
                : read;
    }

    /** As {@link #resolve}, but a type parameter stays one. */
    Type unaliased(Type type) {
        return type instanceof Type.Written written
                ? project.bounded(UNKNOWN, () -> unaliased(read(written.syntax(), written.given())))
                : type;
    }

    /** The resolved parts of a union, without null and undefined. */
    Type.Union alternatives(Type type) {
        Type resolved = distributed(resolve(type));
        if (!(resolved instanceof Type.Union union)) {
            return new Type.Union(resolved == NOTHING ? List.of() : List.of(resolved), /* isExact= */ true);
        }
        List<Type.Union> parts = project.bounded(
                List.of(alternatives(UNKNOWN)),
                () -> union.parts().stream().map(this::alternatives).toList());
        return new Type.Union(
                parts.stream().flatMap(part -> part.parts().stream()).distinct().toList(),
                union.isExact() && parts.stream().allMatch(Type.Union::isExact));
    }

    /** {@code (A | B) & C} as {@code (A & C) | (B & C)}, so that a condition can choose between them. */
    private Type distributed(Type type) {
        if (type instanceof Type.Intersection all) {
            for (Type part : all.parts()) {
                Type.Union union = project.bounded(alternatives(UNKNOWN), () -> alternatives(part));
                if (union.parts().size() > 1) {
                    return new Type.Union(
                            union.parts().stream()
                                    .map(chosen -> Type.allOf(all.parts().stream()
                                            .map(each -> each.equals(part) ? chosen : each)
                                            .toList()))
                                    .toList(),
                            union.isExact());
                }
            }
        }
        return type;
    }

    /** Changes each alternative. */
    Type map(Type type, UnaryOperator<Type> change) {
        Type.Union union = alternatives(type);
        return Type.anyOf(union.parts().stream().map(change).toList(), union.isExact());
    }

    private Type constraintOf(Node declaration) {
        if (!declaration.isName()) {
            return instanceOf(declaration);
        }
        Node constraint = parent(declaration).is("mapped_type_clause")
                ? child(parent(declaration), "type")
                : part(child(parent(declaration), "constraint"), 0);
        return new Type.Written(constraint);
    }

    /** As it is seen from inside, with what it is merged with. */
    Type instanceOf(Node declaration) {
        List<Node> merged = Binding.at(nameOf(declaration)).stream()
                .flatMap(binding ->
                        project
                                .indexOf(declaration)
                                .bindings(binding.scope(), binding.name().text())
                                .stream())
                .map(Binding::declarer)
                .filter(each -> isClass(each) || each.is("interface_declaration"))
                .toList();
        return new Type.Instance(merged.contains(declaration) ? merged : List.of(declaration), Substitution.EMPTY);
    }

    private Type read(Node syntax, Substitution given) {
        Function<Node, Type> inner = node -> new Type.Written(node, given);
        return switch (syntax.type()) {
            case "parenthesized_type", "readonly_type", "optional_type" -> inner.apply(part(syntax, 0));
            case "predefined_type" ->
                switch (syntax.text()) {
                    case "any", "unknown", "object" -> UNKNOWN;
                    case "void", "never" -> NOTHING;
                    case "string" -> STRING;
                    case "number" -> NUMBER;
                    case "boolean" -> BOOLEAN;
                    default -> PRIMITIVE;
                };
            case "template_literal_type" -> STRING;
            case "type_predicate" -> BOOLEAN;
            case "literal_type" -> project.inference.typeOf(part(syntax, 0));
            case "union_type" ->
                new Type.Union(operands(syntax).stream().map(inner).toList(), /* isExact= */ true);
            case "intersection_type" ->
                new Type.Intersection(operands(syntax).stream().map(inner).toList());
            case "array_type" -> builtIn("Array", inner.apply(part(syntax, 0)));
            case "tuple_type" ->
                holds(syntax, "rest_type")
                        ? builtIn("Array", UNKNOWN)
                        : new Type.Tuple(syntax.parts().stream()
                                .map(each -> inner.apply(each.type().endsWith("parameter") ? annotation(each) : each))
                                .toList());
            case "object_type" -> new Type.Instance(List.of(syntax), given);
            case "function_type", "constructor_type" -> new Type.Value(List.of(syntax), given);
            case "this_type" ->
                new Type.Variable(closest(syntax, around -> isClass(around) || around.is("interface_declaration")))
                        .in(given);
            case "type_query" -> project.inference.typeOf(part(syntax, 0)).in(given);
            case "index_type_query" -> new Type.Keys(inner.apply(part(syntax, 0)));
            case "lookup_type" -> project.members.indexed(inner.apply(part(syntax, 0)), inner.apply(part(syntax, 1)));
            case "conditional_type" -> conditional(syntax, given);
            case "type_identifier",
                    "nested_type_identifier",
                    "generic_type",
                    "member_expression",
                    "instantiation_expression" -> named(syntax, given);
            default -> UNKNOWN;
        };
    }

    /** It may be either branch, for each alternative of the type that it tests. */
    private Type conditional(Node syntax, Substitution given) {
        Function<Substitution, Type> branches = each -> Type.anyOf(
                Stream.of("consequence", "alternative")
                        .<Type>map(field -> new Type.Written(child(syntax, field), each))
                        .toList(),
                /* isExact= */ false);
        List<Node> tested = meaningOf(child(syntax, "left")).names();
        return tested.size() == 1 && parent(tested.get(0)).is("type_parameter")
                ? map(
                        new Type.Written(child(syntax, "left"), given),
                        part -> branches.apply(given.with(tested.get(0), part)))
                : branches.apply(given);
    }

    private static List<Node> operands(Node syntax) {
        return syntax.subtree(node -> node.type().equals(syntax.type())).stream()
                .filter(node -> !node.type().equals(syntax.type()) && !node.is("|", "&") && !node.isComment())
                .toList();
    }

    Meaning meaningOf(Node reference) {
        return project.remembered(references, reference, Meaning.UNKNOWN, () -> project.names.of(reference));
    }

    private Type named(Node syntax, Substitution given) {
        if (syntax.hasText("bigint")) {
            return PRIMITIVE;
        }
        Meaning meaning = meaningOf(syntax);
        List<Type> arguments = argumentsOf(syntax, given);
        List<Node> declarations = meaning.names().stream().map(Nodes::namedBy).toList();
        if (declarations.isEmpty()) {
            // A library's generic type may be made of its arguments' members.
            return meaning.isSettled() && arguments.isEmpty() ? foreign(syntax) : UNKNOWN;
        }
        List<Node> shapes = declarations.stream()
                .filter(each -> isClass(each) || each.is("interface_declaration"))
                .toList();
        if (!shapes.isEmpty()) {
            return new Type.Instance(shapes, bind(shapes, arguments, given));
        }
        Node declaration = declarations.stream()
                .filter(each -> !each.is("internal_module"))
                .findFirst()
                .orElse(NONE);
        return switch (declaration.type()) {
            case "type_parameter", "mapped_type_clause" -> new Type.Variable(nameOf(declaration)).in(given);
            case "type_alias_declaration" ->
                !arguments.isEmpty() && child(declaration, "value").hasText("unknown")
                        ? intrinsic(nameOf(declaration).text(), arguments)
                        : new Type.Written(child(declaration, "value"), bind(List.of(declaration), arguments, given));
            case "enum_declaration" -> PRIMITIVE;
            default -> parent(declaration).is("enum_body") ? meaning.type().get() : UNKNOWN;
        };
    }

    /** The instances of a class or type that the project does not declare. */
    Type foreign(Node name) {
        return Builtins.isPlainClass(name.text())
                        && project.names
                                .lookUp(name, name.text(), Binding.Space.ANY)
                                .isEmpty()
                ? PLATFORM
                : FOREIGN;
    }

    private Type intrinsic(String name, List<Type> arguments) {
        Type first = arguments.get(0);
        return switch (name) {
            case "Pick", "Omit" -> new Type.Filtered(first, arguments.get(arguments.size() - 1), name.equals("Pick"));
            case "Awaited" -> awaited(first);
            case "Exclude" -> without(first, arguments.get(arguments.size() - 1));
            case "ReturnType", "InstanceType" -> project.invocations.resultOf(first, name.equals("InstanceType"));
            default -> UNKNOWN;
        };
    }

    private Type without(Type all, Type excluded) {
        if (resolve(all) instanceof Type.Keys keys) {
            return new Type.Keys(new Type.Filtered(keys.owner(), excluded, /* keeps= */ false));
        }
        List<Type> gone = alternatives(excluded).parts();
        return project.narrowing.inexact(project.narrowing.keep(all, part -> !gone.contains(part)));
    }

    static List<Type> argumentsOf(Node holder, Substitution given) {
        return ofType(holder, "type_arguments").parts().stream()
                .<Type>map(each -> new Type.Written(each, given))
                .toList();
    }

    static List<Node> typeParametersOf(Node declaration) {
        return child(declaration, "type_parameters").parts().stream()
                .map(Nodes::nameOf)
                .toList();
    }

    /** @param around for a type that is declared inside a generic function */
    static Substitution bind(List<Node> declarations, List<Type> arguments, Substitution around) {
        Map<Node, Type> bound = new HashMap<>();
        for (Node declaration : declarations) {
            List<Node> parameters = typeParametersOf(declaration);
            for (int index = 0; index < parameters.size(); index++) {
                Map<Node, Type> earlier = Map.copyOf(bound);
                Node fallback = part(child(parent(parameters.get(index)), "value"), 0);
                bound.put(
                        parameters.get(index),
                        index < arguments.size()
                                ? arguments.get(index)
                                : new Type.Written(
                                        fallback, Substitution.of(each -> Optional.ofNullable(earlier.get(each)))));
            }
        }
        Substitution outer = exists(closest(declarations.get(0), Nodes::isFunction)) ? around : Substitution.EMPTY;
        return bound.isEmpty()
                ? outer
                : Substitution.of(each -> Optional.ofNullable(bound.get(each)).or(() -> outer.get(each)));
    }

    Type builtIn(String name, Type argument) {
        List<Node> declaration = List.of(project.names.builtIn(name).get(0).declarer());
        return new Type.Instance(declaration, bind(declaration, List.of(argument), Substitution.EMPTY));
    }

    /** The name of a resolved type of the platform; empty for any other. */
    String builtInName(Type type) {
        return type instanceof Type.Instance instance
                        && project.isBuiltIn(instance.declarations().get(0))
                ? nameOf(instance.declarations().get(0)).text()
                : "";
    }

    static Type argument(Type type, int index) {
        if (type instanceof Type.Instance instance) {
            List<Node> parameters = typeParametersOf(instance.declarations().get(0));
            return index < parameters.size() ? new Type.Variable(parameters.get(index)).in(instance.given()) : UNKNOWN;
        }
        return UNKNOWN;
    }

    Type awaited(Type type) {
        return map(
                type,
                part -> builtInName(part).equals("Promise") ? argument(part, 0) : part == FOREIGN ? UNKNOWN : part);
    }

    /** @param position negative for any */
    Type elementOf(Type type, int position) {
        return map(type, part -> {
            if (part instanceof Type.Tuple tuple) {
                return position >= 0 && position < tuple.parts().size()
                        ? tuple.parts().get(position)
                        : Type.anyOf(tuple.parts(), /* isExact= */ true);
            }
            return switch (builtInName(part)) {
                case "Array", "Set", "Iterable", "AsyncIterable" -> argument(part, 0);
                case "Map" -> new Type.Tuple(List.of(argument(part, 0), argument(part, 1)));
                default -> UNKNOWN;
            };
        });
    }
}
