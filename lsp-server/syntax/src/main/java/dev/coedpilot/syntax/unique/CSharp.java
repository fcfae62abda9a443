package dev.coedpilot.syntax.unique;

import static dev.coedpilot.syntax.unique.Nodes.around;
import static dev.coedpilot.syntax.unique.Nodes.follows;
import static dev.coedpilot.syntax.unique.Nodes.isIn;
import static dev.coedpilot.syntax.unique.Nodes.parent;
import static dev.coedpilot.syntax.unique.Nodes.precedes;

import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.treesitter.Grammar;
import dev.coedpilot.syntax.treesitter.NativeGrammar;
import dev.coedpilot.syntax.unique.Mention.Form;
import dev.coedpilot.syntax.unique.Site.Mark;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

final class CSharp implements Dialect {
    private static final String[] TYPES = {
        "class_declaration", "struct_declaration", "interface_declaration", "record_declaration", "enum_declaration"
    };
    private static final Map<String, Kind> MEMBERS = Map.of(
            "delegate_declaration", Kind.TYPE,
            "method_declaration", Kind.FUNCTION,
            "constructor_declaration", Kind.CONSTRUCTOR,
            "destructor_declaration", Kind.CONSTRUCTOR,
            "property_declaration", Kind.FIELD,
            "event_declaration", Kind.FIELD,
            "enum_member_declaration", Kind.FIELD);
    private static final String[] LOCALS = {
        "variable_declarator", "declaration_expression", "declaration_pattern", "recursive_pattern", "var_pattern",
        "list_pattern", "tuple_pattern", "parenthesized_variable_designation", "catch_declaration", "from_clause"
    };
    private static final String[] BLOCKS = {
        "block",
        "for_statement",
        "foreach_statement",
        "while_statement",
        "using_statement",
        "fixed_statement",
        "catch_clause",
        "switch_section",
        "switch_expression_arm",
        "lambda_expression",
        "arrow_expression_clause",
        "query_expression",
        "field_declaration",
        "property_declaration",
        "constructor_declaration"
    };

    private final Grammar grammar = new Grammar(NativeGrammar.C_SHARP);

    @Override
    public Set<String> extensions() {
        return Set.of("cs");
    }

    @Override
    public Node parse(String path, String content) {
        return grammar.parse(content);
    }

    @Override
    public Optional<Site> siteOf(SourceFile file, Node token) {
        Node parent = parent(token);
        if (token.is("implicit_parameter")) {
            return Optional.of(Site.of(Kind.PARAMETER, token).visibleIn(parent));
        }
        if (!token.isName()) {
            return Optional.empty();
        }
        if (isIn(Nodes.through(token, "tuple_pattern"), "left", "foreach_statement")) {
            Node loop = around(token, "foreach_statement");
            return Optional.of(Site.of(Kind.VARIABLE, token)
                    .typed(head(parent, "type"))
                    .visibleIn(loop.child("body").orElse(loop)));
        }
        if (follows(token, "let", "into") || (parent.is("join_clause") && precedes(token, "in"))) {
            return Optional.of(local(token, token));
        }
        return token.field().equals("name") ? named(token) : Optional.empty();
    }

    private static Optional<Site> named(Node name) {
        Node parent = parent(name);
        Kind kind = parent.is(TYPES) ? Kind.TYPE : MEMBERS.get(parent.type());
        if (kind != null) {
            return Optional.of(
                    member(kind, parent, parent).typed(head(parent, "returns").or(() -> head(parent, "type"))));
        }
        Node statement = parent(parent(parent));
        if (parent.is("variable_declarator") && statement.is("field_declaration", "event_field_declaration")) {
            return Optional.of(member(Kind.FIELD, parent, statement).typed(head(parent(parent), "type")));
        }
        if (parent.is(LOCALS)) {
            return Optional.of(local(name, parent.is("variable_declarator") ? parent : name));
        }
        return Optional.ofNullable(
                switch (parent.type()) {
                    case "parameter" -> parameter(parent, statement).typed(head(parent, "type"));
                    case "parameter_list", "bracketed_parameter_list" -> parameter(name, parent(parent));
                    case "type_parameter" -> Site.of(Kind.TYPE, parent).visibleIn(statement);
                    case "local_function_statement" ->
                        Site.of(Kind.FUNCTION, parent)
                                .typed(head(parent, "type"))
                                .visibleIn(around(parent, "block"));
                    case "using_directive" ->
                        Site.of(Kind.VARIABLE, parent)
                                .marked(Mark.ALIAS)
                                .typed(Nodes.lastPart(parent).flatMap(CSharp::head))
                                .visibleIn(
                                        parent.childOfType("global").isPresent()
                                                ? List.of()
                                                : List.of(parent(parent).span()));
                    default -> null;
                });
    }

    private static Site parameter(Node node, Node owner) {
        return owner.is("record_declaration")
                ? Site.of(Kind.FIELD, node).heldBy(owner.child("name"))
                : Site.of(Kind.PARAMETER, node).visibleIn(owner);
    }

    private static Site local(Node name, Node node) {
        Node parent = parent(name);
        boolean isDeclarator = parent.is("variable_declarator");
        Optional<Node> type = (isDeclarator ? parent(parent) : parent)
                .child("type")
                .flatMap(each -> each.is("implicit_type") && isDeclarator ? Nodes.lastPart(parent) : Optional.of(each));
        Node block = around(name, BLOCKS);
        return Site.of(Kind.VARIABLE, node)
                .typed(type.flatMap(CSharp::head))
                .visibleFrom(name.start(), block.is("switch_section") && isDeclarator ? parent(block) : block);
    }

    private static Site member(Kind kind, Node node, Node declaration) {
        Optional<Node> type = declaration.ancestor(TYPES);
        Optional<Node> extended =
                declaration.child("parameters").flatMap(Nodes::firstPart).filter(first -> has(first, "this"));
        Optional<Node> contract = declaration
                .childOfType("explicit_interface_specifier")
                .flatMap(Nodes::firstPart)
                .flatMap(CSharp::head);
        return Site.of(kind, node)
                .heldBy(type.flatMap(each -> each.child("name")))
                .implementing(contract)
                .markedIf(extended.isPresent(), Mark.EXTENSION)
                .markedIf(has(declaration, "partial"), Mark.REPEATABLE)
                .markedIf(has(declaration, "override") || contract.isPresent(), Mark.OVERRIDE)
                .markedIf(
                        kind != Kind.TYPE
                                && type.filter(each -> each.is("interface_declaration"))
                                        .isPresent(),
                        Mark.VIRTUAL);
    }

    private static boolean has(Node declaration, String modifier) {
        return declaration.children().stream().anyMatch(child -> child.is("modifier") && child.hasText(modifier));
    }

    private static Optional<Node> head(Node node, String field) {
        return node.child(field).flatMap(CSharp::head);
    }

    /** The name that tells the type of an expression, or a type's own. */
    private static Optional<Node> head(Node start) {
        return Nodes.descend(start, node -> switch (node.type()) {
            case "qualified_name", "member_access_expression", "member_binding_expression" -> node.child("name");
            case "object_creation_expression", "cast_expression", "nullable_type" -> node.child("type");
            case "invocation_expression" -> node.child("function");
            case "generic_name", "parenthesized_expression", "primary_constructor_base_type" -> Nodes.firstPart(node);
            case "conditional_access_expression" -> Nodes.lastPart(node);
            case "this" -> node.ancestor(TYPES).flatMap(type -> type.child("name"));
            case "base" ->
                node.ancestor(TYPES)
                        .flatMap(type -> type.childOfType("base_list"))
                        .flatMap(Nodes::firstPart);
            default -> Optional.empty();
        });
    }

    @Override
    public List<Mention> mentions(Mention word) {
        Node name = word.node();
        if (!name.isName()
                || follows(name, "goto")
                || isIn(
                        Nodes.through(name, "qualified_name"),
                        "name",
                        "namespace_declaration",
                        "file_scoped_namespace_declaration")
                || parent(name).is("labeled_statement")
                || (parent(name).type().startsWith("preproc") && name.field().equals("condition"))) {
            return List.of();
        }
        Optional<Site> site = siteOf(word.file(), name);
        if (site.isPresent()) {
            return site.get().is(Kind.CONSTRUCTOR)
                    ? List.of(word.as(Form.CONSTRUCTOR, site.get().holder()))
                    : List.of();
        }
        Node whole = parent(name).is("generic_name") ? parent(name) : name;
        Node parent = parent(whole);
        boolean isQualified =
                isIn(whole, "name", "member_access_expression", "member_binding_expression", "qualified_name");
        Node path = isQualified ? parent : whole;
        if (isType(path)) {
            boolean isNamespace = path.ancestor("using_directive").isPresent() && !follows(path, "static", "=");
            return List.of((isQualified ? word.memberOf(head(parent, "qualifier")) : word.as(Form.TYPE))
                    .fitting(each -> each.is(Kind.TYPE))
                    .doubtfulIf(isNamespace));
        }
        boolean isCalled =
                Nodes.through(path, "conditional_access_expression").field().equals("function")
                        && !path.field().equals("condition");
        Mention mention = word.calledIf(isCalled)
                .fitting(each -> !isCalled || !each.is(Kind.TYPE))
                .doubtfulIf(parent(path).is("anonymous_object_creation_expression") && follows(path, "{", ","));
        if (isQualified) {
            return List.of(mention.memberOf(head(parent, "expression")
                    .or(() -> parent.is("member_binding_expression")
                            ? head(parent(parent), "condition")
                            : Optional.empty())));
        }
        return List.of(key(mention).orElse(mention));
    }

    private static boolean isType(Node path) {
        return path.field().matches("type|returns|qualifier")
                || isIn(path, "right", "as_expression")
                || isIn(path, "name", "attribute")
                || parent(path)
                        .is(
                                "base_list",
                                "type_argument_list",
                                "using_directive",
                                "explicit_interface_specifier",
                                "type_parameter_constraints_clause",
                                "primary_constructor_base_type");
    }

    /** A name before {@code :} or {@code =} that belongs to what is being called, made or matched. */
    private static Optional<Mention> key(Mention word) {
        Node name = word.node();
        Node parent = parent(name);
        Node list = parent(parent);
        if (parent.is("tuple_element")
                || (parent.is("anonymous_object_creation_expression") && precedes(name, "="))
                || (list.is("tuple_expression") && precedes(name, ":"))) {
            return Optional.of(word.as(Form.FOREIGN));
        }
        if (parent.is("argument", "attribute_argument") && precedes(name, ":")) {
            Node call = parent(list);
            Optional<Node> callee = call.is("constructor_initializer")
                    ? call.childOfType("this", "base").flatMap(CSharp::head)
                    : head(call, "name").or(() -> head(call));
            return Optional.of(word.as(Form.KEYWORD, callee)
                    .fitting(site -> parent(site.node()).is("parameter_list")));
        }
        if (!precedes(name, "=", ":")) {
            return Optional.empty();
        }
        Optional<Mention> member = Optional.empty();
        if (parent.is("subpattern") || (parent.is("assignment_expression") && list.is("initializer_expression"))) {
            member = Optional.of(word.memberOf(head(parent(list), "type")));
        } else if (parent.is("with_initializer")) {
            member = Optional.of(word.memberOf(Nodes.firstPart(list).flatMap(CSharp::head)));
        } else if (parent.is("attribute_argument") || list.is("attribute_argument")) {
            member = Optional.of(word.memberOf(head(around(name, "attribute"), "name")));
        }
        return member.map(each -> each.fitting(site -> site.is(Kind.FIELD)));
    }

    @Override
    public List<Node> typesAround(Node node) {
        return node.ancestors()
                .filter(each -> each.field().equals("body") && parent(each).is(TYPES))
                .flatMap(body -> parent(body).child("name").stream())
                .toList();
    }

    @Override
    public List<Node> supertypes(Node name) {
        return isIn(name, "name", TYPES)
                ? Nodes.partsOfType(parent(name), "base_list").stream()
                        .flatMap(bases -> bases.parts().stream())
                        .flatMap(base -> head(base).stream())
                        .toList()
                : List.of();
    }

    @Override
    public List<String> parameterTypes(Site site) {
        return site.node().child("parameters").stream()
                .flatMap(list -> list.parts().stream())
                .flatMap(part -> part.field().equals("type") ? Stream.of(part) : part.child("type").stream())
                .map(Nodes::compact)
                .toList();
    }

    @Override
    public Visibility visibility(Codebase codebase) {
        return new CSharpNamespaces();
    }

    private static final class CSharpNamespaces implements Visibility {
        @Override
        public Sight sight(Mention mention, Binding binding) {
            List<String> home = containers(binding.name());
            boolean isSeen = Nodes.startsWith(containers(mention.node()), home)
                    || mention.node()
                            .ancestors()
                            .filter(each -> each.is("compilation_unit", "declaration_list"))
                            .flatMap(scope -> Nodes.partsOfType(scope, "using_directive").stream())
                            .anyMatch(using -> Nodes.names(using).equals(home));
            return isSeen ? Sight.SEEN : Sight.POSSIBLE;
        }

        @Override
        public Optional<Node> importOf(Mention mention) {
            return Optional.empty();
        }

        @Override
        public boolean leadsTo(Mention mention, Binding binding) {
            Node name = mention.node();
            List<String> qualifier = Nodes.firstPart(parent(Nodes.through(name, "generic_name")))
                    .map(Nodes::names)
                    .orElse(List.of());
            return !qualifier.isEmpty() && Nodes.endsWith(containers(binding.name()), qualifier);
        }

        @Override
        public List<String> containers(Node node) {
            List<String> names = new ArrayList<>();
            node.ancestors()
                    .flatMap(each -> each.is("compilation_unit")
                            ? each.childOfType("file_scoped_namespace_declaration").stream()
                            : Stream.of(each)
                                    .filter(body -> body.is("declaration_list"))
                                    .map(Nodes::parent))
                    .forEach(each -> each.child("name").ifPresent(name -> names.addAll(0, Nodes.names(name))));
            return names;
        }
    }
}
