package dev.coedpilot.syntax.ecmascript.tree;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.workspace.FileName;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Steps through a tree that end in {@link #NONE} instead of failing, and the shapes that the three grammars share. */
public final class Nodes {
    /** What is not there. It has no type, text, children or parent. */
    public static final Node NONE = new Node("", "", "", Node.Form.ANONYMOUS, Span.at(0), List.of());

    private Nodes() {}

    public static boolean exists(Node node) {
        return !node.equals(NONE);
    }

    public static Node parent(Node node) {
        return node.parent().orElse(NONE);
    }

    public static Node child(Node node, String field) {
        return node.child(field).orElse(NONE);
    }

    public static Node ofType(Node node, String... types) {
        return node.childOfType(types).orElse(NONE);
    }

    public static Node part(Node node, int index) {
        List<Node> parts = node.parts();
        return index >= 0 && index < parts.size() ? parts.get(index) : NONE;
    }

    public static Node closest(Node node, Predicate<Node> test) {
        Node around = parent(node);
        while (exists(around) && !test.test(around)) {
            around = parent(around);
        }
        return around;
    }

    /** Whether it has a keyword, a sign or another child of one of these types. */
    public static boolean holds(Node node, String... types) {
        return node.childOfType(types).isPresent();
    }

    public static boolean inField(Node node, String field, String... parentTypes) {
        return node.field().equals(field) && parent(node).is(parentTypes);
    }

    public static boolean isTypeScript(String path) {
        return FileName.of(path).extension().contains("ts");
    }

    /** Whether it has parameters, with or without a body. */
    public static boolean isFunction(Node node) {
        return switch (node.type()) {
            case "function_declaration",
                    "generator_function_declaration",
                    "function_expression",
                    "generator_function",
                    "arrow_function",
                    "method_definition",
                    "function_signature",
                    "method_signature",
                    "abstract_method_signature",
                    "call_signature",
                    "construct_signature",
                    "function_type",
                    "constructor_type" -> true;
            default -> false;
        };
    }

    public static boolean isClass(Node node) {
        return node.is("class_declaration", "abstract_class_declaration", "class")
                && !node.children().isEmpty();
    }

    public static boolean isAccessor(Node node) {
        return isFunction(node) && holds(node, "get", "set");
    }

    public static boolean isConstructor(Node node) {
        return isFunction(node) && parent(node).is("class_body") && nameOf(node).hasText("constructor");
    }

    /** The name of a declaration or an entry of an object; of a quoted one, what is inside the quotes. */
    public static Node nameOf(Node node) {
        Node name =
                switch (node.type()) {
                    case "shorthand_property_identifier",
                            "shorthand_property_identifier_pattern",
                            "property_identifier" -> node;
                    case "pair", "pair_pattern" -> child(node, "key");
                    case "field_definition" -> child(node, "property");
                    case "object_assignment_pattern" -> child(node, "left");
                    default -> child(node, "name");
                };
        return name.is("string") ? unquoted(name) : name;
    }

    /** The inverse of {@link #nameOf}. */
    public static Node namedBy(Node name) {
        if (name.is("shorthand_property_identifier") || parent(name).is("enum_body", "object_pattern")) {
            return name;
        }
        Node around = name.is("string_fragment") ? parent(parent(name)) : parent(name);
        return nameOf(around).equals(name) ? around : NONE;
    }

    /** What is inside the quotes of a string without escapes. */
    public static Node unquoted(Node string) {
        return string.is("string", "template_string") && string.parts().size() == 1
                ? ofType(string, "string_fragment")
                : NONE;
    }

    /** The type that is written after a colon. */
    public static Node annotation(Node node) {
        return part(child(node, "type"), 0);
    }

    /** The type that a function is declared to return. */
    public static Node returnType(Node function) {
        Node type = child(function, function.is("construct_signature", "constructor_type") ? "type" : "return_type");
        return type.type().endsWith("annotation") ? part(type, 0) : type;
    }

    /** Without {@code this}, which no call passes. */
    public static List<Node> parametersOf(Node function) {
        Node alone = child(function, "parameter");
        return exists(alone)
                ? List.of(alone)
                : child(function, "parameters").parts().stream()
                        .filter(each ->
                                !each.is("decorator") && !patternOf(each).is("this"))
                        .toList();
    }

    /** A parameter without its modifiers, type and default. */
    public static Node patternOf(Node parameter) {
        return switch (parameter.type()) {
            case "required_parameter", "optional_parameter" -> child(parameter, "pattern");
            case "assignment_pattern" -> child(parameter, "left");
            default -> parameter;
        };
    }

    public static boolean isRest(Node parameter) {
        return patternOf(parameter).is("rest_pattern");
    }

    /** Whether TypeScript makes a call pass it. */
    public static boolean isRequired(Node parameter) {
        return parameter.is("required_parameter") && !exists(child(parameter, "value")) && !isRest(parameter);
    }

    public static boolean isParameterProperty(Node parameter) {
        return parameter.is("required_parameter", "optional_parameter")
                && holds(parameter, "accessibility_modifier", "readonly", "override_modifier");
    }

    /** An expression without the brackets and marks that leave its value and its type's members as they are. */
    public static Node bare(Node expression) {
        Node inner = expression;
        while (isWrapper(inner)) {
            inner = part(inner, 0);
        }
        return inner;
    }

    /** The inverse of {@link #bare}. */
    public static Node wrapped(Node expression) {
        Node outer = expression;
        while (isWrapper(parent(outer)) && part(parent(outer), 0).equals(outer)) {
            outer = parent(outer);
        }
        return outer;
    }

    private static boolean isWrapper(Node node) {
        return node.is("parenthesized_expression", "non_null_expression")
                || (node.is("as_expression") && holds(node, "const"));
    }

    /** The cast whose type a dotted name ends, as the grammar reads {@code x as a.b.C} as {@code (x as a.b).C}. */
    public static Node castEndedBy(Node reference) {
        Node start = reference;
        while (start.is("member_expression", "instantiation_expression")) {
            start = part(start, 0);
        }
        return start.is("as_expression", "satisfies_expression") ? start : NONE;
    }

    /** All of the type after {@code as} or {@code satisfies}. */
    public static Node typeOfCast(Node cast) {
        Node whole = cast;
        while (inField(whole, "object", "member_expression") || parent(whole).is("instantiation_expression")) {
            whole = parent(whole);
        }
        return whole.equals(cast) ? part(cast, 1) : whole;
    }

    /** The last value of a chain such as {@code a = b = value}. */
    public static Node assignedValue(Node expression) {
        Node value = bare(expression);
        while (value.is("assignment_expression")) {
            value = bare(child(value, "right"));
        }
        return value;
    }

    /** The expression that a name ends: {@code a.b} for {@code b}, {@code a["b"]} for the key, or else itself. */
    public static Node referenceOf(Node name) {
        if (name.is("string_fragment") && inField(parent(name), "index", "subscript_expression")) {
            return parent(parent(name));
        }
        return inField(name, "property", "member_expression", "nested_identifier")
                        || inField(name, "name", "nested_type_identifier")
                ? parent(name)
                : name;
    }

    /** The inverse of {@link #referenceOf}. */
    public static Node lastName(Node reference) {
        return switch (reference.type()) {
            case "member_expression", "nested_identifier" -> child(reference, "property");
            case "nested_type_identifier" -> child(reference, "name");
            case "generic_type", "instantiation_expression" -> lastName(part(reference, 0));
            default -> reference.isName() ? reference : NONE;
        };
    }

    /** What a function gives back, without what the functions inside it do. */
    public static List<Node> returnedBy(Node function) {
        Node body = child(function, "body");
        if (!body.is("statement_block")) {
            return exists(body) ? List.of(body) : List.of();
        }
        return body.subtree(node -> !isFunction(node)).stream()
                .filter(node -> node.is("return_statement"))
                .map(node -> part(node, 0))
                .filter(Nodes::exists)
                .toList();
    }

    /** The types after {@code extends} and, if asked for, {@code implements}. A class extends an expression. */
    public static List<Node> supertypesOf(Node type, boolean withInterfaces) {
        List<Node> all = new ArrayList<>(ofType(type, "extends_type_clause").parts());
        for (Node clause : ofType(type, "class_heritage").parts()) {
            if (!clause.is("implements_clause")) {
                all.add(clause.is("extends_clause") ? child(clause, "value") : clause);
            } else if (withInterfaces) {
                all.addAll(clause.parts());
            }
        }
        return all;
    }
}
