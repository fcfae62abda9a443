package dev.coedpilot.syntax.unique;

import static dev.coedpilot.syntax.unique.Nodes.around;
import static dev.coedpilot.syntax.unique.Nodes.isIn;
import static dev.coedpilot.syntax.unique.Nodes.parent;

import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.workspace.FileName;
import dev.coedpilot.syntax.unique.Site.Mark;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What the names of C and C++ declare. A declarator wraps its name in pointers, arrays and parameter lists. */
final class CDeclarations {
    private static final String[] TAGS = {"class_specifier", "struct_specifier", "union_specifier", "enum_specifier"};
    private static final String[] PARAMETERS = {
        "parameter_declaration", "optional_parameter_declaration", "variadic_parameter_declaration"
    };
    private static final String[] BLOCKS = {
        "compound_statement", "for_statement", "if_statement", "while_statement", "switch_statement"
    };

    private CDeclarations() {}

    static Optional<Site> siteOf(SourceFile file, Node name) {
        Node parent = parent(name);
        boolean isNamed = name.field().equals("name");
        if (isNamed && parent.is("preproc_def", "preproc_function_def")) {
            return Optional.of(Site.of(parent.is("preproc_def") ? Kind.VARIABLE : Kind.FUNCTION, parent)
                    .marked(Mark.MACRO)
                    .marked(Mark.REPEATABLE)
                    .marked(Mark.DEFINITION)
                    .markedIf(!isHeader(file), Mark.FILE_ONLY));
        }
        if (parent.is("preproc_params")) {
            return Optional.of(
                    Site.of(Kind.PARAMETER, name).visibleIn(parent(parent)).marked(Mark.MACRO));
        }
        if (isNamed && parent.is(TAGS) && parent.child("body").isPresent()) {
            return Optional.of(placed(Site.of(Kind.TYPE, parent).marked(Mark.TAG), file, name));
        }
        if (isNamed && parent.is("alias_declaration", "concept_definition")) {
            return Optional.of(placed(Site.of(Kind.TYPE, parent), file, name));
        }
        if (isNamed && parent.is("enumerator")) {
            Node type = around(parent, "enum_specifier");
            return Optional.of(Site.of(Kind.FIELD, parent)
                    .heldBy(type.child("name"))
                    .markedIf(type.childOfType("class", "struct").isEmpty(), Mark.CONSTANT)
                    .markedIf(!isHeader(file), Mark.FILE_ONLY));
        }
        if (parent.type().endsWith("type_parameter_declaration")
                && !name.field().equals("default_type")) {
            return Optional.of(Site.of(Kind.TYPE, parent).visibleIn(parent(parent(parent))));
        }
        if (isIn(name, "left", "lambda_capture_initializer")) {
            return Optional.of(
                    Site.of(Kind.VARIABLE, parent).visibleFrom(parent(parent).end(), parent(parent(parent))));
        }
        return declared(file, name);
    }

    private static Optional<Site> declared(SourceFile file, Node name) {
        Node declarator = qualifiedName(name);
        boolean isFunction = isIn(declarator, "declarator", "function_declarator");
        while (parent(declarator).type().endsWith("_declarator")
                && (declarator.field().equals("declarator")
                        || parent(declarator).child("declarator").isEmpty())) {
            declarator = parent(declarator);
        }
        Node owner = parent(declarator);
        if (!declarator.field().equals("declarator") || owner.is("lambda_expression") || isArgument(owner)) {
            return Optional.empty();
        }
        Optional<Node> type = typeOf(owner, declarator, name);
        boolean isShared = owner.children("declarator").size() > 1
                || owner.child("type").flatMap(each -> each.child("body")).isPresent();
        Node node = isShared ? declarator : owner;
        if (owner.is(PARAMETERS)) {
            return Optional.of(
                    Site.of(Kind.PARAMETER, owner).typed(type).visibleFrom(name.start(), ownerOfParameter(owner)));
        }
        if (owner.is("for_range_loop")) {
            return Optional.of(Site.of(Kind.VARIABLE, declarator)
                    .typed(type)
                    .visibleIn(owner.child("body").orElse(owner)));
        }
        if (owner.is("type_definition")) {
            return Optional.of(placed(Site.of(Kind.TYPE, owner), file, name));
        }
        if (isInBlock(owner)
                && !has(owner, "extern")
                && !(isFunction && file.path().endsWith(".c"))) {
            return Optional.of(
                    Site.of(Kind.VARIABLE, node).typed(type).visibleFrom(name.start(), around(owner, BLOCKS)));
        }
        return Optional.of(member(file, name, owner, node, isFunction).typed(type));
    }

    private static Site member(SourceFile file, Node name, Node owner, Node node, boolean isFunction) {
        Optional<Node> qualifier = qualifierOf(name);
        Optional<Node> holder =
                qualifier.or(() -> parent(owner).is("friend_declaration") ? Optional.empty() : holderOf(owner));
        Kind kind = holder.isPresent() ? Kind.FIELD : Kind.VARIABLE;
        if (isFunction) {
            kind = holder.isPresent() && owner.child("type").isEmpty() ? Kind.CONSTRUCTOR : Kind.FUNCTION;
        }
        boolean isDefinition = isFunction
                ? owner.is("function_definition")
                : !has(owner, "extern") && (qualifier.isPresent() || !(holder.isPresent() && has(owner, "static")));
        boolean isPrivate = holder.isEmpty()
                && (has(owner, "static")
                        || owner.ancestors()
                                .anyMatch(each -> each.is("namespace_definition")
                                        && each.child("name").isEmpty()));
        return Site.of(kind, node)
                .heldBy(holder)
                .marked(Mark.REPEATABLE)
                .markedIf(isDefinition, Mark.DEFINITION)
                .markedIf(qualifier.isPresent(), Mark.OUT_OF_LINE)
                .markedIf(isPrivate && !isHeader(file), Mark.FILE_ONLY)
                .markedIf(has(owner, "virtual"), Mark.VIRTUAL)
                .markedIf(parent(name).childOfType("virtual_specifier").isPresent(), Mark.OVERRIDE);
    }

    /** A type is local, a member or global by where it stands. */
    private static Site placed(Site site, SourceFile file, Node name) {
        return isInBlock(site.node())
                ? site.visibleFrom(name.start(), around(site.node(), BLOCKS))
                : site.heldBy(file.path().endsWith(".c") ? Optional.empty() : holderOf(site.node()))
                        .markedIf(!isHeader(file), Mark.FILE_ONLY);
    }

    private static Optional<Node> typeOf(Node owner, Node declarator, Node name) {
        return owner.child("type").flatMap(type -> {
            if (!type.is("placeholder_type_specifier")) {
                return CFamily.head(type);
            }
            return parent(name).is("structured_binding_declarator")
                    ? Optional.empty()
                    : declarator.child("value").flatMap(CFamily::head);
        });
    }

    private static Node ownerOfParameter(Node parameter) {
        Node owner = parent(parent(parameter));
        Node outer = owner;
        while (outer.type().endsWith("_declarator")) {
            outer = parent(outer);
        }
        return outer.is("function_definition", "lambda_expression") ? outer : owner;
    }

    /** The grammar takes {@code Lock guard(mutex);} for a function with a parameter. */
    static boolean isArgument(Node parameter) {
        Node function = parent(parent(parameter));
        return parameter.is(PARAMETERS)
                && function.is("function_declarator")
                && function.child("declarator").filter(Node::isName).isPresent()
                && parent(function).is("declaration")
                && parameter
                        .child("type")
                        .filter(type -> type.is("primitive_type"))
                        .isEmpty()
                && isInBlock(function);
    }

    private static boolean isInBlock(Node node) {
        return around(node, "compound_statement", "field_declaration_list").is("compound_statement");
    }

    private static Optional<Node> holderOf(Node member) {
        Node body = around(member, "compound_statement", "field_declaration_list");
        return body.is("field_declaration_list") ? nameOfClass(parent(body)) : Optional.empty();
    }

    /** A nameless one goes by its typedef, or else by its own node, which is no type's name. */
    static Optional<Node> nameOfClass(Node type) {
        return CFamily.head(type)
                .or(() -> parent(type).child("declarator").filter(name -> name.is("type_identifier")))
                .or(() -> type.children().stream().findFirst());
    }

    /** The name with the qualifiers and the tilde before it. */
    private static Node qualifiedName(Node name) {
        Node whole =
                parent(name).is("destructor_name") || isIn(name, "name", "template_function") ? parent(name) : name;
        while (isIn(whole, "name", "qualified_identifier")) {
            whole = parent(whole);
        }
        return whole;
    }

    private static Optional<Node> qualifierOf(Node name) {
        Node whole = parent(name).is("destructor_name", "template_function") ? parent(name) : name;
        return isIn(whole, "name", "qualified_identifier")
                ? parent(whole).child("scope").flatMap(CFamily::head)
                : Optional.empty();
    }

    static Optional<Node> qualifierOfFunction(Node function) {
        return qualifiersOfFunction(function).stream().reduce((outer, inner) -> inner);
    }

    /** Those of a definition or a declaration, outermost first. */
    static List<Node> qualifiersOfFunction(Node function) {
        Optional<Node> node = function.child("declarator");
        while (node.filter(each -> each.type().endsWith("_declarator")).isPresent()) {
            node = inner(node.get());
        }
        List<Node> qualifiers = new ArrayList<>();
        while (node.filter(each -> each.is("qualified_identifier")).isPresent()) {
            node.get().child("scope").flatMap(CFamily::head).ifPresent(qualifiers::add);
            node = node.get().child("name");
        }
        return qualifiers;
    }

    private static Optional<Node> inner(Node declarator) {
        return declarator.child("declarator").or(() -> Nodes.lastPart(declarator));
    }

    static List<String> parameterTypes(Site site) {
        Optional<Node> node = site.is(Kind.FUNCTION) ? Optional.of(site.node()) : Optional.empty();
        while (node.filter(each -> !each.is("function_declarator")).isPresent()) {
            node = inner(node.get());
        }
        return node.flatMap(function -> function.child("parameters")).stream()
                .flatMap(list -> list.parts().stream())
                .map(CDeclarations::typeText)
                .filter(type -> !type.equals("void"))
                .toList();
    }

    /** Without its name, its default and the namespaces that one side may leave out. */
    private static String typeText(Node parameter) {
        return parameter.tokens().stream()
                .takeWhile(token -> !token.is("="))
                .filter(token -> !token.is("identifier", "namespace_identifier", "::"))
                .map(Node::text)
                .collect(Collectors.joining());
    }

    private static boolean has(Node declaration, String word) {
        return declaration.children().stream().anyMatch(child -> child.hasText(word));
    }

    private static boolean isHeader(SourceFile file) {
        return FileName.of(file.path()).extension().startsWith("h");
    }
}
