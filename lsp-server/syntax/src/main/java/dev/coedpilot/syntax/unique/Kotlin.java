package dev.coedpilot.syntax.unique;

import static dev.coedpilot.syntax.unique.Nodes.around;
import static dev.coedpilot.syntax.unique.Nodes.follows;
import static dev.coedpilot.syntax.unique.Nodes.parent;
import static dev.coedpilot.syntax.unique.Nodes.precedes;

import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Use.Role;
import dev.coedpilot.syntax.treesitter.Grammar;
import dev.coedpilot.syntax.treesitter.NativeGrammar;
import dev.coedpilot.syntax.unique.Mention.Form;
import dev.coedpilot.syntax.unique.Site.Mark;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Its grammar has no fields, so a name's role is told by its neighbours. */
final class Kotlin implements Dialect {
    private static final String[] TYPES = {"class_declaration", "object_declaration"};
    private static final String[] BODIES = {"class_body", "enum_class_body"};

    /** Functions whose lambda has no receiver of its own. */
    private static final Set<String> PLAIN_CALLERS = Set.of(
            "let",
            "also",
            "map",
            "mapNotNull",
            "flatMap",
            "filter",
            "forEach",
            "any",
            "all",
            "none",
            "first",
            "find",
            "count",
            "sumOf",
            "sortedBy",
            "groupBy",
            "fold",
            "repeat",
            "lazy",
            "use",
            "takeIf",
            "joinToString");

    private final Grammar grammar = new Grammar(NativeGrammar.KOTLIN);

    @Override
    public Set<String> extensions() {
        return Set.of("kt", "kts");
    }

    @Override
    public Node parse(String path, String content) {
        return grammar.parse(content);
    }

    @Override
    public Optional<Site> siteOf(SourceFile file, Node token) {
        Node parent = parent(token);
        if (token.is("constructor") && parent.is("secondary_constructor")) {
            return Optional.of(Site.of(Kind.CONSTRUCTOR, parent));
        }
        if (!token.isName() || follows(token, "=")) {
            return Optional.empty();
        }
        return Optional.ofNullable(
                switch (parent.type()) {
                    case "class_declaration", "object_declaration", "companion_object", "type_alias" ->
                        placed(Kind.TYPE, parent);
                    case "function_declaration" -> placed(Kind.FUNCTION, parent).typed(typeAfter(token));
                    case "enum_entry" -> placed(Kind.FIELD, parent);
                    case "type_parameter" -> Site.of(Kind.TYPE, parent).visibleIn(parent(parent(parent)));
                    case "import_alias" ->
                        Site.of(Kind.VARIABLE, parent).marked(Mark.ALIAS).visibleIn(file.root());
                    case "class_parameter" -> value(classParameter(parent), token);
                    case "parameter", "parameter_with_optional_type" ->
                        value(
                                Site.of(Kind.PARAMETER, parent)
                                        .visibleIn(
                                                parent(parent).is("setter") ? parent(parent) : parent(parent(parent))),
                                token);
                    case "catch_block" ->
                        Site.of(Kind.VARIABLE, token).typed(typeAfter(token)).visibleIn(parent);
                    case "variable_declaration" -> value(variable(parent), token);
                    default -> null;
                });
    }

    private static Site value(Site site, Node name) {
        boolean isFunction = Stream.of(parent(name), site.node())
                .flatMap(node -> node.parts().stream())
                .flatMap(part -> part.is("nullable_type") ? part.subtree().stream() : Stream.of(part))
                .anyMatch(
                        part -> part.is("function_type", "lambda_literal", "anonymous_function", "callable_reference"));
        Optional<Node> initial =
                site.node().childOfType("=").flatMap(Nodes::next).flatMap(Kotlin::head);
        return site.typed(precedes(name, ":") ? typeAfter(name) : initial).markedIf(!isFunction, Mark.DATA);
    }

    private static Optional<Node> typeAfter(Node name) {
        return parent(name).childOfType(":").flatMap(Nodes::next).flatMap(Kotlin::head);
    }

    /** Without {@code val} or {@code var}, only the initialisers see it. */
    private static Site classParameter(Node parameter) {
        Node type = parent(parent(parameter));
        if (parameter.childOfType("binding_pattern_kind").isPresent()) {
            return Site.of(Kind.FIELD, parameter).heldBy(nameOf(type)).markedIf(isOverride(parameter), Mark.OVERRIDE);
        }
        return Site.of(Kind.PARAMETER, parameter)
                .visibleIn(type.parts().stream()
                        .flatMap(part -> part.is(BODIES)
                                ? Nodes.partsOfType(part, "property_declaration", "anonymous_initializer").stream()
                                : Stream.of(part))
                        .flatMap(part -> part.is("property_declaration") ? part.parts().stream() : Stream.of(part))
                        .filter(part -> !part.is("getter", "setter", "variable_declaration"))
                        .map(Node::span)
                        .toList());
    }

    private static Site variable(Node variable) {
        Node owner = parent(Nodes.through(variable, "multi_variable_declaration"));
        Site site = Site.of(owner.is("lambda_parameters") ? Kind.PARAMETER : Kind.VARIABLE, variable);
        return switch (owner.type()) {
            case "property_declaration" -> {
                if (parent(owner).is("statements")) {
                    yield Site.of(Kind.VARIABLE, parent(variable).equals(owner) ? owner : variable)
                            .visibleFrom(owner.end(), blockOf(owner));
                }
                yield placed(parent(owner).is(BODIES) ? Kind.FIELD : Kind.VARIABLE, owner);
            }
            case "for_statement" ->
                site.visibleIn(owner.childOfType("control_structure_body").orElse(variable));
            default -> site.visibleFrom(owner.end(), parent(owner));
        };
    }

    /** The condition of {@code do} sees what its body declares. */
    private static Node blockOf(Node statement) {
        Node loop = parent(parent(parent(statement)));
        return loop.is("do_while_statement") ? loop : parent(statement);
    }

    private static Site placed(Kind kind, Node declaration) {
        Site site = Site.of(kind, declaration).markedIf(isOverride(declaration), Mark.OVERRIDE);
        Optional<Node> extended = receiverOf(declaration);
        Node container = parent(declaration);
        if (extended.isPresent()) {
            return site.heldBy(extended).marked(Mark.EXTENSION);
        }
        if (container.is("statements")) {
            return site.visibleFrom(declaration.start(), container);
        }
        if (!container.is(BODIES)) {
            return site.markedIf(has(declaration, "private"), Mark.FILE_ONLY);
        }
        Optional<Node> holder = typeOfBody(container);
        return site.heldBy(holder.or(() -> Optional.of(container)))
                .implementing(parent(container).is("object_literal", "enum_entry") ? holder : Optional.empty());
    }

    /** A companion's members count as its class's, and a nameless object goes by its first supertype. */
    private static Optional<Node> typeOfBody(Node body) {
        Node owner = parent(body);
        if (owner.is("object_literal")) {
            return supertypesOf(owner).stream().findFirst();
        }
        return nameOf(owner.is(TYPES) ? owner : around(owner, TYPES));
    }

    private static Optional<Node> nameOf(Node type) {
        return type.childOfType("type_identifier");
    }

    private static Optional<Node> receiverOf(Node declaration) {
        return declaration.is("function_declaration", "property_declaration")
                ? declaration
                        .childOfType(".")
                        .flatMap(Nodes::previous)
                        .map(type -> head(type).orElse(type))
                : Optional.empty();
    }

    private static boolean isOverride(Node declaration) {
        return has(declaration, "override");
    }

    private static boolean has(Node declaration, String modifier) {
        return Nodes.partsOfType(declaration, "modifiers").stream()
                .flatMap(modifiers -> modifiers.parts().stream())
                .anyMatch(each -> each.hasText(modifier));
    }

    /** The name that tells the type of an expression, or a type's own. */
    private static Optional<Node> head(Node start) {
        return Nodes.descend(start, node -> switch (node.type()) {
            case "user_type" ->
                Nodes.partsOfType(node, "type_identifier").stream().reduce((outer, inner) -> inner);
            case "navigation_expression", "navigation_suffix" -> Nodes.lastPart(node);
            case "call_expression",
                    "nullable_type",
                    "parenthesized_expression",
                    "delegation_specifier",
                    "constructor_invocation",
                    "explicit_delegation",
                    "postfix_expression" -> Nodes.firstPart(node);
            case "this_expression" ->
                node.hasText("this") && !isVeiled(node) ? receiversAround(node).findFirst() : Optional.empty();
            default -> Optional.empty();
        });
    }

    @Override
    public List<Mention> mentions(Mention word) {
        Node name = word.node();
        Node parent = parent(name);
        if (name.is("label") && follows(name, "return@")) {
            return List.of(word.doubtfulIf(true).fitting(site -> site.is(Kind.FUNCTION)));
        }
        if (!name.isName()
                || parent(parent).is("package_header")
                || siteOf(word.file(), name).isPresent()) {
            return List.of();
        }
        Optional<Node> before =
                Nodes.previous(name).filter(sign -> sign.is(".", "::")).flatMap(Nodes::previous);
        if (parent.is("identifier")) {
            boolean isLast = Nodes.next(name).isEmpty() && !precedes(parent, ".", "wildcard_import");
            return isLast || Nodes.isCapitalised(name)
                    ? List.of(word.memberOf(before).in(Role.IMPORT))
                    : List.of();
        }
        if (name.is("type_identifier") && !parent.is("callable_reference")) {
            return List.of((before.isPresent() ? word.memberOf(before) : word.as(Form.TYPE))
                    .fitting(site -> site.is(Kind.TYPE)));
        }
        if (parent.is("value_argument") && precedes(name, "=")) {
            return List.of(argument(word, parent(parent(parent))));
        }
        if (parent.is("callable_reference") && follows(name, "::")) {
            return List.of(
                    before.isPresent() ? word.memberOf(before.flatMap(Kotlin::head)) : word.veiledIf(isVeiled(name)));
        }
        if (parent.is("infix_expression")
                && Nodes.previous(name).isPresent()
                && Nodes.next(name).isPresent()) {
            return List.of(
                    word.memberOf(Nodes.previous(name).flatMap(Kotlin::head)).fitting(site -> site.is(Kind.FUNCTION)));
        }
        boolean isMember = parent.is("navigation_suffix");
        boolean isCalled = precedes(isMember ? parent(parent) : name, "call_suffix");
        Mention mention =
                word.calledIf(isCalled).fitting(site -> isCalled || follows(name, "::") || !site.is(Kind.FUNCTION));
        if (isMember) {
            return List.of(mention.memberOf(Nodes.previous(parent).flatMap(Kotlin::head)));
        }
        return List.of(Nodes.isCapitalised(name) ? mention.as(Form.TYPE) : mention.veiledIf(isVeiled(name)));
    }

    private static Mention argument(Mention word, Node owner) {
        Optional<Node> callee = owner.is("call_suffix") ? head(parent(owner)) : head(owner);
        if (owner.is("constructor_delegation_call", "enum_entry")) {
            callee = nameOf(around(owner, TYPES))
                    .filter(name -> owner.childOfType("super").isEmpty());
        }
        if (callee.filter(name -> name.hasText("copy")).isPresent()) {
            return word.memberOf(Nodes.previous(parent(callee.get())).flatMap(Kotlin::head))
                    .fitting(site -> site.node().is("class_parameter"));
        }
        return word.as(Form.KEYWORD, callee).fitting(site -> site.node().is("parameter", "class_parameter"));
    }

    private static boolean isVeiled(Node node) {
        return node.ancestors()
                .filter(each -> each.is("annotated_lambda"))
                .anyMatch(lambda -> head(parent(parent(lambda)))
                        .filter(callee -> PLAIN_CALLERS.contains(callee.text()))
                        .isEmpty());
    }

    @Override
    public List<Node> typesAround(Node node) {
        return receiversAround(node).toList();
    }

    private static Stream<Node> receiversAround(Node node) {
        return node.ancestors()
                .flatMap(each -> (each.is(BODIES)
                                ? typeOfBody(each)
                                : each.is("primary_constructor", "value_arguments")
                                                && !parent(each).is("call_suffix")
                                        ? nameOf(around(each, TYPES))
                                        : receiverOf(each.is("getter", "setter") ? propertyOf(each) : each)
                                                .filter(type -> type.end() <= node.start()))
                        .stream());
    }

    /** On a line of its own, an accessor is its property's sibling. */
    private static Node propertyOf(Node accessor) {
        return Nodes.previous(accessor)
                .filter(each -> each.is("property_declaration"))
                .orElse(accessor);
    }

    @Override
    public List<Node> supertypes(Node name) {
        Node parent = parent(name);
        if (parent.is("type_alias")) {
            return Nodes.lastPart(parent).flatMap(Kotlin::head).stream().toList();
        }
        return parent.is(TYPES) ? supertypesOf(parent) : List.of();
    }

    private static List<Node> supertypesOf(Node type) {
        return Nodes.partsOfType(type, "delegation_specifier").stream()
                .flatMap(each -> head(each).stream())
                .toList();
    }

    @Override
    public List<String> parameterTypes(Site site) {
        return Nodes.partsOfType(site.node(), "function_value_parameters").stream()
                .flatMap(list -> Nodes.partsOfType(list, "parameter").stream())
                .flatMap(parameter -> Nodes.lastPart(parameter).stream())
                .map(Nodes::compact)
                .toList();
    }

    @Override
    public Visibility visibility(Codebase codebase) {
        return new KotlinPackages();
    }
}
