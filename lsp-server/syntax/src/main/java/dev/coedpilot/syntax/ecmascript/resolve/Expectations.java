package dev.coedpilot.syntax.ecmascript.resolve;

import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.FOREIGN;
import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.NOTHING;
import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.UNKNOWN;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.NONE;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.annotation;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.bare;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.closest;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isFunction;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.lastName;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parametersOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.part;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.patternOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.returnType;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.typeOfCast;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.syntax.ecmascript.tree.Binding;
import dev.coedpilot.syntax.ecmascript.tree.Nodes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The type that its place expects of an expression. */
final class Expectations {
    private final Project project;
    private final boolean takesHints;
    private final Map<Node, Type> known = new HashMap<>();
    private final Map<Node, Type> literals = new HashMap<>();

    /** @param takesHints whether it also gives types that the compiler would not insist on, such as a cast's or an inferred one */
    Expectations(Project project, boolean takesHints) {
        this.project = project;
        this.takesHints = takesHints;
    }

    Type of(Node expression) {
        return project.remembered(known, expression, UNKNOWN, () -> find(expression));
    }

    private Type find(Node node) {
        Node around = parent(node);
        if (node.is("shorthand_property_identifier", "method_definition")) {
            return around.is("object") ? valueOf(ofKey(around, nameOf(node).text()), around) : NOTHING;
        }
        if (!takesHints && isOnlyHinted(node)) {
            return UNKNOWN;
        }
        return switch (around.type()) {
            case "parenthesized_expression", "non_null_expression", "await_expression" -> of(around);
            case "ternary_expression" -> node.field().equals("condition") ? NOTHING : of(around);
            case "binary_expression" ->
                holds(around, "||", "??")
                                || (holds(around, "&&") && node.field().equals("right"))
                        ? of(around)
                        : NOTHING;
            case "as_expression" -> holds(around, "const") ? of(around) : new Type.Written(typeOfCast(around));
            case "satisfies_expression" -> new Type.Written(typeOfCast(around));
            case "type_assertion" -> new Type.Written(part(part(around, 0), 0));
            case "variable_declarator" ->
                exists(annotation(around)) ? new Type.Written(annotation(around)) : ofUses(nameOf(around));
            case "public_field_definition", "field_definition", "required_parameter", "optional_parameter" ->
                exists(annotation(around))
                        ? new Type.Written(annotation(around))
                        : Type.anyOf(
                                project.members.inheritedBy(nameOf(around)).stream()
                                        .map(each -> each.type().get())
                                        .toList(),
                                /* isExact= */ false);
            case "assignment_pattern", "object_assignment_pattern" -> project.inference.ofPattern(around);
            case "assignment_expression", "augmented_assignment_expression" -> ofAssigned(child(around, "left"));
            case "pair" -> valueOf(ofKey(parent(around), nameOf(around).text()), parent(around));
            case "array" ->
                elementOf(
                        of(around),
                        around.parts().size() > 20 ? -1 : around.parts().indexOf(node));
            case "spread_element" ->
                parent(around).is("object", "array", "jsx_expression")
                        ? of(parent(around).is("jsx_expression") ? around : parent(around))
                        : UNKNOWN;
            case "jsx_expression" -> parent(around).is("jsx_attribute") ? of(around) : propsOf(parent(around));
            case "jsx_attribute" ->
                project.members
                        .of(propsOf(parent(around)), part(around, 0).text())
                        .type()
                        .get();
            case "arguments" -> ofArgument(node);
            case "return_statement", "arrow_function" -> ofResult(closest(node, Nodes::isFunction));
            case "export_statement",
                    "member_expression",
                    "subscript_expression",
                    "expression_statement",
                    "for_in_statement",
                    "unary_expression",
                    "type_query",
                    "export_specifier",
                    "template_substitution" -> NOTHING;
            default -> UNKNOWN;
        };
    }

    private static boolean isOnlyHinted(Node node) {
        Node around = parent(node);
        return node.field().equals("left")
                || around.is(
                        "await_expression",
                        "type_assertion",
                        "spread_element",
                        "assignment_pattern",
                        "object_assignment_pattern")
                || (around.is("as_expression") && !holds(around, "const"))
                || (around.is("variable_declarator") && !exists(annotation(around)))
                || (around.is("augmented_assignment_expression") && !holds(around, "??=", "||=", "&&="))
                || (around.is("arguments")
                        && Invocations.calleeOf(parent(around)).hasText("Object.assign"));
    }

    private Type valueOf(Meaning key, Node literal) {
        return ofLiteral(literal) == NOTHING ? NOTHING : key.type().get();
    }

    private Type elementOf(Type expected, int position) {
        return project.types.elementOf(
                project.narrowing.keep(
                        expected, part -> part == UNKNOWN || project.types.elementOf(part, position) != UNKNOWN),
                position);
    }

    private Type ofAssigned(Node target) {
        boolean declares = target.hasText("module.exports")
                || lastName(target).hasText("prototype")
                || project.names.of(target).names().contains(lastName(target));
        if (declares) {
            return NOTHING;
        }
        // The declared type counts, whatever a condition has said about the old value.
        return exists(lastName(target)) ? project.names.of(target).type().get() : project.inference.typeOf(target);
    }

    /** A variable without a type must fit wherever its file passes it on. */
    private Type ofUses(Node name) {
        Optional<Binding> binding = Binding.at(name);
        Node value = bare(child(parent(name), "value"));
        if (binding.isEmpty() || isFunction(value)) {
            return NOTHING;
        }
        List<Type> all = project.indexOf(name).identifiers(name.text()).stream()
                .filter(use -> !use.equals(name)
                        && !use.field().equals("left")
                        && binding.get().scope().span().contains(use.span()))
                .filter(use -> project.names
                        .lookUp(use, name.text(), Binding.Space.VALUE)
                        .contains(binding.get()))
                .map(use -> project.types.resolve(of(use)))
                .filter(type -> type != NOTHING)
                .toList();
        List<Type> settled = all.stream().filter(type -> type != UNKNOWN).toList();
        return Type.anyOf(settled.isEmpty() ? all : settled, /* isExact= */ false);
    }

    private Type ofArgument(Node argument) {
        Node call = parent(parent(argument));
        List<Node> arguments = parent(argument).parts();
        int position = arguments.indexOf(argument);
        if (position < 0 || arguments.subList(0, position).stream().anyMatch(each -> each.is("spread_element"))) {
            return UNKNOWN;
        }
        Node callee = Invocations.calleeOf(call);
        if (callee.hasText("Object.freeze")) {
            return of(call);
        }
        if (callee.hasText("Object.assign") && position > 0) {
            return Type.allOf(List.of(project.inference.typeOf(arguments.get(0)), UNKNOWN));
        }
        List<Type> all = project.invocations.candidatesFor(call).stream()
                .map(callable -> {
                    List<Node> parameters = parametersOf(callable.function());
                    Node parameter = position < parameters.size() ? parameters.get(position) : NONE;
                    return !exists(annotation(parameter)) && exists(child(parameter, "value"))
                            ? project.inference.typeOf(child(parameter, "value"))
                            : project.invocations
                                    .parameterType(callable, position)
                                    .in(
                                            takesHints
                                                    ? project.invocations.typeArguments(callable, call, argument)
                                                    : Invocations.writtenArguments(callable, call));
                })
                .toList();
        return all.isEmpty() ? UNKNOWN : Type.anyOf(all, /* isExact= */ false);
    }

    private Type ofResult(Node function) {
        Type type = exists(returnType(function))
                ? new Type.Written(returnType(function))
                : project.invocations.resultOf(of(function), /* isNew= */ false);
        return project.types.awaited(type) == NOTHING
                ? UNKNOWN
                : project.types.map(
                        type,
                        part -> project.types.builtInName(part).equals("Promise") && !holds(function, "async")
                                ? part
                                : project.types.awaited(part));
    }

    /** Of a parameter without a type, from the type of function that is expected. */
    Type ofParameter(Node function, int position) {
        List<Type> all = project.invocations.signaturesOf(of(function), /* isNew= */ false).stream()
                .map(callable -> project.invocations.parameterType(callable, position))
                .toList();
        return all.isEmpty() ? UNKNOWN : Type.anyOf(all, /* isExact= */ false);
    }

    /** Without the alternatives that an object literal's own values rule out. */
    Type ofLiteral(Node literal) {
        return project.remembered(literals, literal, UNKNOWN, () -> {
            Type type = project.types.resolve(of(literal));
            for (Node pair : type instanceof Type.Union ? literal.parts() : List.<Node>of()) {
                Node value = bare(child(pair, "value"));
                if (value.is("string", "number", "true", "false", "member_expression")
                        && project.types.resolve(project.inference.typeOf(value)) instanceof Type.Literal given) {
                    type = project.narrowing.keep(
                            type,
                            part -> project.narrowing.admits(part, nameOf(pair).text(), given::equals));
                }
            }
            return type;
        });
    }

    /** The member that a key of an object literal fills in. */
    Meaning ofKey(Node literal, String key) {
        Type expected = ofLiteral(literal);
        return expected == NOTHING ? Meaning.FOREIGN : memberOfAny(expected, key);
    }

    Meaning memberOfAny(Type expected, String name) {
        List<Type> parts = project.types.alternatives(expected).parts();
        return project.members.of(Type.anyOf(parts, /* isExact= */ false), name);
    }

    /** What the component of an opening tag takes. */
    Type propsOf(Node tag) {
        Node name = child(tag, "name");
        if (!exists(name) || Readings.isIntrinsicTag(name)) {
            return FOREIGN;
        }
        Type component = project.inference.typeOf(name);
        List<Type> all = project.invocations.signaturesOf(component, /* isNew= */ false).stream()
                .map(callable -> {
                    Node first = parametersOf(callable.function()).stream()
                            .findFirst()
                            .orElse(NONE);
                    return exists(annotation(first)) || !exists(first)
                            ? project.invocations.parameterType(callable, 0)
                            : project.inference.ofPattern(patternOf(first));
                })
                .toList();
        if (!all.isEmpty()) {
            return Type.anyOf(all, /* isExact= */ false);
        }
        Type instance = project.invocations.instanceMadeBy(component, List.of());
        return instance == FOREIGN
                ? FOREIGN
                : project.members.of(instance, "props").type().get();
    }
}
