package dev.coedpilot.syntax.unique;

import static dev.coedpilot.syntax.unique.Nodes.around;
import static dev.coedpilot.syntax.unique.Nodes.isIn;
import static dev.coedpilot.syntax.unique.Nodes.parent;
import static dev.coedpilot.syntax.unique.Nodes.precedes;

import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Use.Role;
import dev.coedpilot.syntax.treesitter.Grammar;
import dev.coedpilot.syntax.treesitter.NativeGrammar;
import dev.coedpilot.syntax.unique.Site.Mark;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

final class Rust implements Dialect {
    private static final Map<String, Kind> ITEMS = Map.ofEntries(
            Map.entry("function_item", Kind.FUNCTION),
            Map.entry("function_signature_item", Kind.FUNCTION),
            Map.entry("macro_definition", Kind.FUNCTION),
            Map.entry("struct_item", Kind.TYPE),
            Map.entry("enum_item", Kind.TYPE),
            Map.entry("union_item", Kind.TYPE),
            Map.entry("trait_item", Kind.TYPE),
            Map.entry("type_item", Kind.TYPE),
            Map.entry("associated_type", Kind.TYPE),
            Map.entry("mod_item", Kind.TYPE),
            Map.entry("const_item", Kind.VARIABLE),
            Map.entry("static_item", Kind.VARIABLE),
            Map.entry("field_declaration", Kind.FIELD),
            Map.entry("enum_variant", Kind.FIELD));

    private final Grammar grammar = new Grammar(NativeGrammar.RUST);

    @Override
    public Set<String> extensions() {
        return Set.of("rs");
    }

    @Override
    public Node parse(String path, String content) {
        return grammar.parse(content);
    }

    @Override
    public Optional<Site> siteOf(SourceFile file, Node token) {
        Node parent = parent(token);
        if (!token.isName()) {
            return Optional.empty();
        }
        if (isIn(token, "name", "type_parameter", "const_parameter")) {
            Kind kind = parent.is("type_parameter") ? Kind.TYPE : Kind.VARIABLE;
            return Optional.of(Site.of(kind, parent).visibleIn(parent(parent(parent))));
        }
        if (isIn(token, "alias", "use_as_clause")) {
            return Optional.of(Site.of(Kind.VARIABLE, parent).marked(Mark.ALIAS).typed(head(parent, "path")));
        }
        Kind kind = ITEMS.get(parent.type());
        return kind != null && token.field().equals("name") ? Optional.of(item(kind, parent)) : binding(token);
    }

    private static Site item(Kind kind, Node item) {
        Site site = Site.of(kind, item)
                .typed(head(item, kind == Kind.FUNCTION ? "return_type" : "type"))
                .markedIf(item.is("mod_item"), Mark.MODULE)
                .markedIf(item.is("macro_definition"), Mark.MACRO)
                .markedIf(item.is("enum_variant"), Mark.CONSTANT);
        Node container = parent(parent(item));
        if (parent(item).is("block")) {
            return site.visibleIn(parent(item));
        }
        if (container.is("impl_item")) {
            return site.heldBy(head(container, "type").or(() -> container.child("type")))
                    .implementing(head(container, "trait"))
                    .markedIf(container.child("trait").isPresent(), Mark.OVERRIDE);
        }
        return container.is("mod_item") ? site : site.heldBy(container.child("name"));
    }

    /** In a pattern, a capital is by convention a constant's or a variant's. */
    private static Optional<Site> binding(Node name) {
        if (Nodes.isCapitalised(name) || !name.is("identifier", "shorthand_field_identifier")) {
            return Optional.empty();
        }
        Node pattern = name;
        while (parent(pattern).type().endsWith("_pattern") && !pattern.field().matches("type|condition")) {
            pattern = parent(pattern);
        }
        Node owner = parent(pattern);
        if (!pattern.field().equals("pattern") && !owner.is("closure_parameters")) {
            return Optional.empty();
        }
        boolean isAlone = pattern.equals(name) && owner.is("parameter", "let_declaration");
        Kind kind = owner.is("parameter", "closure_parameters") ? Kind.PARAMETER : Kind.VARIABLE;
        Site site = isAlone
                ? Site.of(kind, owner).typed(head(owner, owner.child("type").isPresent() ? "type" : "value"))
                : Site.of(kind, name);
        return Optional.of(
                switch (owner.type()) {
                    case "let_declaration" -> site.visibleFrom(owner.end(), parent(owner));
                    case "let_condition" -> {
                        Node test = around(owner, "if_expression", "while_expression", "match_arm");
                        yield site.visibleFrom(
                                owner.end(), test.child("consequence").orElse(test));
                    }
                    case "for_expression" -> site.visibleIn(owner.child("body").orElse(owner));
                    case "parameter" -> site.visibleFrom(parent(owner).end(), parent(parent(owner)));
                    case "closure_parameters" -> site.visibleFrom(owner.end(), parent(owner));
                    default -> site.visibleIn(owner);
                });
    }

    private static Optional<Node> head(Node node, String field) {
        return node.child(field).flatMap(Rust::head);
    }

    /** The name that tells the type of an expression, or a type's own. */
    static Optional<Node> head(Node start) {
        return Nodes.descend(start, node -> switch (node.type()) {
                    case "reference_type", "generic_type", "generic_type_with_turbofish" -> node.child("type");
                    case "dynamic_type", "abstract_type" -> node.child("trait");
                    case "scoped_identifier", "scoped_type_identifier", "struct_expression" -> node.child("name");
                    case "call_expression", "generic_function" -> node.child("function");
                    case "field_expression" -> node.child("field");
                    case "reference_expression" -> node.child("value");
                    case "parenthesized_expression" -> Nodes.firstPart(node);
                    case "self" -> selfType(node);
                    default -> Optional.empty();
                })
                .flatMap(name -> name.hasText("Self") ? selfType(name) : Optional.of(name));
    }

    private static Optional<Node> selfType(Node node) {
        return node.ancestor("impl_item", "trait_item", "struct_item", "enum_item")
                .flatMap(item -> item.child(item.is("impl_item") ? "type" : "name"))
                .filter(type -> !type.span().contains(node.span()))
                .flatMap(Rust::head);
    }

    /** What stands before {@code ::}. There {@code self} is a module. */
    static Optional<Node> qualifier(Node path) {
        return path.is("self", "super", "crate") || path.hasText("$crate")
                ? Optional.of(path)
                : head(path).or(() -> Nodes.lastPart(path).filter(last -> last.is("super")));
    }

    @Override
    public List<Mention> mentions(Mention word) {
        Node name = word.node();
        Node parent = parent(name);
        if (name.is("string_content") || parent.is("token_tree", "token_repetition")) {
            return RustMacros.mentions(word);
        }
        if (name.is("shorthand_field_identifier")) {
            // The new name would have to stand before a `ref` or `mut`.
            return List.of(key(word, head(parent(parent), "type"))
                    .renamed("", ": " + word.name())
                    .doubtfulIf(parent.start() < name.start()));
        }
        if (!name.isName()
                || parent.is("label", "lifetime")
                || siteOf(word.file(), name).isPresent()) {
            return List.of();
        }
        return switch (parent.type()) {
            case "shorthand_field_initializer" -> shorthand(word, head(parent(parent(parent)), "name"));
            case "field_initializer" ->
                List.of(name.field().equals("field") ? key(word, head(parent(parent(parent)), "name")) : path(word));
            case "field_pattern" ->
                List.of(name.field().equals("name") ? key(word, head(parent(parent), "type")) : path(word));
            case "field_expression" ->
                List.of(
                        name.field().equals("field")
                                ? dotted(word, head(parent, "value"), isCalled(parent))
                                : path(word));
            case "type_binding" ->
                List.of(
                        name.field().equals("name")
                                ? word.memberOf(head(parent(parent(parent)))).fitting(site -> site.is(Kind.TYPE))
                                : path(word));
            default -> List.of(path(word).doubtfulIf(parent.is("attribute")));
        };
    }

    static List<Mention> shorthand(Mention word, Optional<Node> type) {
        return List.of(
                unqualified(word).renamed(word.name() + ": ", ""),
                key(word, type).renamed("", ": " + word.name()));
    }

    static Mention key(Mention word, Optional<Node> type) {
        return dotted(word, type, /* isCalled= */ false);
    }

    static Mention dotted(Mention word, Optional<Node> receiver, boolean isCalled) {
        return word.memberOf(receiver)
                .calledIf(isCalled)
                .fitting(site -> site.isMember() && site.is(isCalled ? Kind.FUNCTION : Kind.FIELD));
    }

    static Mention qualified(Mention word, Optional<Node> qualifier) {
        return word.memberOf(qualifier).fitting(site -> !site.is(Kind.FIELD) || site.has(Mark.CONSTANT));
    }

    static Mention unqualified(Mention word) {
        return word.fitting(site -> !site.isMember());
    }

    private static Mention path(Mention word) {
        Node name = word.node();
        boolean isQualified = isIn(name, "name", "scoped_identifier", "scoped_type_identifier");
        Node whole = isQualified ? parent(name) : name;
        Mention mention;
        if (name.ancestor("use_declaration").isPresent()) {
            Optional<Node> prefix = isQualified
                    ? whole.child("path")
                    : name.ancestors()
                            .filter(node -> node.is("use_list"))
                            .findFirst()
                            .flatMap(list -> parent(list).child("path"));
            mention =
                    (prefix.isPresent() ? qualified(word, qualifier(prefix.get())) : unqualified(word)).in(Role.IMPORT);
            return precedes(whole, "::") ? mention.fitting(site -> site.is(Kind.TYPE)) : mention;
        }
        mention = isQualified ? qualified(word, whole.child("path").flatMap(Rust::qualifier)) : unqualified(word);
        boolean isMacro = whole.field().equals("macro");
        boolean isLiteral =
                isIn(whole, "name", "struct_expression") || parent(whole).is("struct_pattern");
        boolean isType = name.is("type_identifier") || whole.field().equals("path");
        return mention.calledIf(isCalled(whole))
                .fitting(site -> site.has(Mark.MACRO) == isMacro)
                .fitting(site ->
                        isType ? site.is(Kind.TYPE) || (isLiteral && site.has(Mark.CONSTANT)) : !site.has(Mark.MODULE));
    }

    private static boolean isCalled(Node callee) {
        return isIn(callee, "function", "call_expression", "generic_function");
    }

    @Override
    public List<Node> typesAround(Node node) {
        return List.of();
    }

    @Override
    public List<Node> supertypes(Node name) {
        Node whole = name;
        while (isIn(whole, "type", "generic_type", "reference_type") || isIn(whole, "name", "scoped_type_identifier")) {
            whole = parent(whole);
        }
        if (isIn(whole, "type", "impl_item")) {
            return head(parent(whole), "trait").stream().toList();
        }
        if (isIn(name, "name", "type_item")) {
            return head(parent(name), "type").stream().toList();
        }
        return isIn(name, "name", "trait_item", "type_parameter")
                ? parent(name).child("bounds").stream()
                        .flatMap(bounds -> bounds.parts().stream())
                        .flatMap(bound -> head(bound).stream())
                        .toList()
                : List.of();
    }

    @Override
    public List<String> parameterTypes(Site site) {
        return List.of();
    }

    @Override
    public Visibility visibility(Codebase codebase) {
        return new RustModules(codebase);
    }
}
