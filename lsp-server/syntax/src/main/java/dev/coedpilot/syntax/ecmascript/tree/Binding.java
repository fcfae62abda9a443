package dev.coedpilot.syntax.ecmascript.tree;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.NONE;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.bare;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.closest;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.inField;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.part;

import dev.coedpilot.engine.syntax.Node;
import java.util.Optional;

/**
 * A name that a scope declares.
 *
 * @param declarer the declarator, parameter, specifier or declaration that it belongs to
 */
public record Binding(Node name, Node declarer, Node scope, Space space) {
    /** A type and a value may share a name. */
    public enum Space {
        VALUE,
        TYPE,
        /** Before a dot in a type. */
        NAMESPACE,
        ANY;

        public boolean meets(Space other) {
            return this == other || this == ANY || other == ANY;
        }
    }

    /** Empty unless the name declares something that a plain name can refer to. */
    public static Optional<Binding> at(Node name) {
        if (!name.is("identifier", "type_identifier", "shorthand_property_identifier_pattern")) {
            return Optional.empty();
        }
        Node pattern = wholePattern(name);
        Node declarer = parent(pattern);
        boolean isName = pattern.field().equals("name");
        Node scope =
                switch (declarer.type()) {
                    case "variable_declarator" ->
                        isName ? blockAround(declarer, parent(declarer).is("variable_declaration")) : NONE;
                    case "for_in_statement" ->
                        !pattern.field().equals("left") || !holds(declarer, "var", "let", "const")
                                ? NONE
                                : holds(declarer, "var") ? blockAround(declarer, /* isHoisted= */ true) : declarer;
                    case "required_parameter", "optional_parameter" ->
                        pattern.field().equals("pattern") ? parent(parent(declarer)) : NONE;
                    case "formal_parameters" -> parent(declarer);
                    case "arrow_function", "catch_clause" -> pattern.field().equals("parameter") ? declarer : NONE;
                    case "function_expression", "generator_function", "class" -> isName ? declarer : NONE;
                    case "function_declaration",
                            "generator_function_declaration",
                            "function_signature",
                            "class_declaration",
                            "abstract_class_declaration",
                            "interface_declaration",
                            "type_alias_declaration",
                            "enum_declaration",
                            "internal_module",
                            "module" -> isName ? blockAround(declarer, /* isHoisted= */ false) : NONE;
                    case "type_parameter" -> isName ? parent(parent(declarer)) : NONE;
                    case "mapped_type_clause" -> isName ? parent(declarer) : NONE;
                    case "infer_type" -> part(declarer, 0).equals(name) ? conditionalOf(declarer) : NONE;
                    case "import_specifier" ->
                        isName && exists(child(declarer, "alias"))
                                ? NONE
                                : blockAround(declarer, /* isHoisted= */ false);
                    case "import_clause", "namespace_import", "import_require_clause", "import_alias" ->
                        part(declarer, 0).equals(name) ? blockAround(declarer, /* isHoisted= */ false) : NONE;
                    default -> NONE;
                };
        return exists(scope)
                ? Optional.of(new Binding(
                        name, declarer.is("formal_parameters") ? pattern : declarer, scope, spaceOf(declarer)))
                : Optional.empty();
    }

    private static Space spaceOf(Node declarer) {
        return switch (declarer.type()) {
            case "interface_declaration",
                    "type_alias_declaration",
                    "type_parameter",
                    "mapped_type_clause",
                    "infer_type" -> Space.TYPE;
            case "class",
                    "class_declaration",
                    "abstract_class_declaration",
                    "enum_declaration",
                    "internal_module",
                    "module",
                    "import_specifier",
                    "import_clause",
                    "namespace_import",
                    "import_require_clause",
                    "import_alias" -> Space.ANY;
            default -> Space.VALUE;
        };
    }

    /** The outermost destructuring pattern that assigns to a name, or else the name. */
    public static Node wholePattern(Node name) {
        Node pattern = name;
        while (parent(pattern).is("object_pattern", "array_pattern", "rest_pattern")
                || inField(pattern, "value", "pair_pattern")
                || inField(pattern, "left", "assignment_pattern", "object_assignment_pattern")) {
            pattern = parent(pattern);
        }
        return pattern;
    }

    private static Node blockAround(Node node, boolean isHoisted) {
        return closest(
                node,
                around -> around.parent().isEmpty()
                        || (isHoisted
                                ? around.is("statement_block")
                                        && !parent(around)
                                                .type()
                                                .matches(".*_(statement|clause|block|case|default)|program")
                                : around.is("statement_block", "for_statement", "switch_body")));
    }

    private static Node conditionalOf(Node inferred) {
        return parent(
                inField(inferred, "right", "conditional_type")
                        ? inferred
                        : closest(inferred, around -> inField(around, "right", "conditional_type")));
    }

    public boolean isParameter() {
        return parent(declarer).is("formal_parameters") || declarer.is("arrow_function");
    }

    public boolean isImport() {
        return declarer.type().contains("import") || exists(required());
    }

    /** The {@code require("a")} or {@code await import("a")} that it takes whole or takes one name from. */
    public Node required() {
        Node value = bare(child(declarer, "value"));
        Node loader = value.is("await_expression") ? bare(part(value, 0)) : value;
        Node pattern = child(declarer, "name");
        boolean isDirect = pattern.equals(name)
                || (pattern.is("object_pattern")
                        && !parent(name).is("rest_pattern")
                        && (parent(name).equals(pattern) || parent(parent(name)).equals(pattern)));
        return declarer.is("variable_declarator")
                        && isDirect
                        && exists(Specifiers.of(loader))
                        && value.is("await_expression")
                                == child(loader, "function").is("import")
                ? loader
                : NONE;
    }

    /** Whether it is imported under the name that its module gives it, so that a rename there is one here. */
    public boolean isPlainImport() {
        return inField(name, "name", "import_specifier")
                || (name.is("shorthand_property_identifier_pattern") && exists(required()));
    }

    /** The statement that declares it, with {@code export} and {@code declare}. */
    public Node statement() {
        Node statement = declarer.is("variable_declarator") ? parent(declarer) : declarer;
        while (parent(statement).is("export_statement", "ambient_declaration")) {
            statement = parent(statement);
        }
        return statement;
    }
}
